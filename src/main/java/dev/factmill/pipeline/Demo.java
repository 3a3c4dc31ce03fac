package dev.factmill.pipeline;

import dev.factmill.base.Settings;
import dev.factmill.store.Output;
import dev.factmill.store.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.apache.hadoop.fs.Path;

/** {@link Check} on the bundled sample, which is copied out so that the user can read it. */
public final class Demo {
  private Demo() {}

  public static Check.Result run(Storage storage, Settings settings, String out)
      throws IOException {
    Path folder = storage.resolve(out);
    String dump = copy("sample-dump.xml", storage, settings, folder);
    String claims = copy("sample-claims.jsonl", storage, settings, folder);
    return Check.run(storage, settings, dump, claims, out);
  }

  private static String copy(String name, Storage storage, Settings settings, Path folder)
      throws IOException {
    Path path = new Path(folder, name);
    try (InputStream in = Objects.requireNonNull(Demo.class.getResourceAsStream(name));
        Output output = Output.at(storage, path, "demo", settings.flag("overwrite"))) {
      output.commitFile("", in::transferTo);
    }
    return path.toString();
  }
}
