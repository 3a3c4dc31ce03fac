package dev.factmill.cli;

import dev.factmill.base.Settings;
import dev.factmill.store.Storage;
import java.io.File;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What every command has: settings from a file, from {@code --set} and from its own flags. */
abstract class Job implements Callable<Integer> {
  /** Options that stand for settings, and win over all other sources of them. */
  interface Flags {
    Settings applyTo(Settings settings);
  }

  @Spec CommandSpec spec;

  @Option(names = "--config", paramLabel = "FILE", order = 100, description = "Settings, in HOCON.")
  @Nullable File config;

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      order = 101,
      description = "One setting; may be repeated. conf/defaults.conf lists them.")
  Map<String, String> overrides = new LinkedHashMap<>();

  /** For a command whose result is that something is wrong. */
  int exitCode = ExitCode.OK;

  abstract void run(Storage storage, Settings settings, Summary summary) throws IOException;

  @Override
  public final Integer call() throws IOException {
    Settings settings = config == null ? Settings.defaults() : Settings.defaults().withFile(config);
    for (Map.Entry<String, String> override : overrides.entrySet()) {
      settings = settings.with(override.getKey().strip(), override.getValue().strip());
    }
    for (CommandSpec mixin : spec.mixins().values()) {
      if (mixin.userObject() instanceof Flags flags) {
        settings = flags.applyTo(settings);
      }
    }
    run(new Storage(), settings, new Summary(spec.commandLine().getOut()));
    return exitCode;
  }
}
