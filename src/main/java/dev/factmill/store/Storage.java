package dev.factmill.store;

import static org.apache.hadoop.fs.Options.CreateFileOptionKeys.FS_OPTION_CREATE_CONDITIONAL_OVERWRITE;

import dev.factmill.base.InputException;
import dev.factmill.base.Json;
import dev.factmill.base.Sparks;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonPathCapabilities;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Options.Rename;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.spark.deploy.SparkHadoopUtil;
import org.apache.spark.util.SerializableConfiguration;

/**
 * Reads and writes files on any Hadoop file system. It is slow to deserialise, so broadcast it to
 * jobs of many tasks.
 */
public final class Storage implements Serializable {
  /** Writes the content of a file. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  static final String UUID_PATTERN = "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}";

  /** The names of files that are being written, or that a killed job left half written. */
  static final String DRAFT = "\\." + UUID_PATTERN + "\\.draft";

  private final SerializableConfiguration hadoop;

  /** Takes the {@code spark.hadoop.*} settings of spark-submit, without starting Spark. */
  public Storage() {
    this(SparkHadoopUtil.get().newConfiguration(Sparks.conf()));
  }

  public Storage(Configuration hadoop) {
    this.hadoop = new SerializableConfiguration(hadoop);
  }

  public Configuration hadoop() {
    return hadoop.value();
  }

  /** The absolute path that the user means, which also holds on executors. */
  public Path resolve(String typed) throws IOException {
    if (typed.isBlank()) {
      throw new InputException("a path is empty");
    }
    // Hadoop would read the colon of a plain file name as the end of a scheme.
    Path path = new Path(hasScheme(typed) || typed.startsWith("/") ? typed : "./" + typed);
    try {
      return fileSystem(path).makeQualified(path);
    } catch (UnsupportedFileSystemException e) {
      throw new InputException(typed + ": " + e.getMessage(), e);
    } catch (RuntimeException | NoClassDefFoundError e) {
      if (e.getCause() instanceof ClassNotFoundException missing) {
        throw new InputException(
            "%s: the connector for this file system is missing (%s); give its jars to spark-submit with --jars, or to jobs/factmill in FACTMILL_CLASSPATH"
                .formatted(typed, missing.getMessage()),
            e);
      }
      throw e;
    }
  }

  public static boolean hasScheme(String typed) {
    return typed.matches("(?s)[a-zA-Z][a-zA-Z0-9+.-]*:/.*");
  }

  /** A path as the user would type it. */
  public static String show(Path path) {
    return isLocal(path) ? path.toUri().getPath() : path.toString();
  }

  /** The file or folder of that name in a folder; the name may hold a colon. */
  public static Path child(Path folder, String name) {
    return new Path(folder, "./" + name);
  }

  /** Locally, the file system that leaves no checksum files among the user's own. */
  public FileSystem fileSystem(Path path) throws IOException {
    FileSystem system = path.getFileSystem(hadoop());
    return system instanceof LocalFileSystem local ? local.getRaw() : system;
  }

  public boolean exists(Path path) throws IOException {
    return fileSystem(path).exists(path);
  }

  /** The status of something that the user named: its absence is a fault in the input. */
  public FileStatus status(Path path) throws IOException {
    return find(path)
        .orElseThrow(() -> new InputException(show(path) + ": no such file or folder"));
  }

  Optional<FileStatus> find(Path path) throws IOException {
    try {
      return Optional.of(fileSystem(path).getFileStatus(path));
    } catch (FileNotFoundException absent) {
      return Optional.empty();
    }
  }

  public FSDataInputStream open(Path path) throws IOException {
    try {
      return fileSystem(path).open(path, 1 << 16);
    } catch (FileNotFoundException e) {
      throw new InputException("cannot read " + e.getMessage(), e);
    }
  }

  /** What a folder holds, by name, without Hadoop's hidden files; nothing if it is absent. */
  public List<FileStatus> list(Path folder) throws IOException {
    return listAll(folder).stream()
        .filter(file -> !file.getPath().getName().matches("[._].*"))
        .toList();
  }

  /** As {@link #list}, with the hidden files. */
  List<FileStatus> listAll(Path folder) throws IOException {
    try {
      return Stream.of(fileSystem(folder).listStatus(folder))
          .sorted(Comparator.comparing(file -> file.getPath().getName()))
          .toList();
    } catch (FileNotFoundException absent) {
      return List.of();
    }
  }

  /** Makes a folder that the user named, with its parents. */
  public void makeFolder(Path folder) {
    try {
      if (isLocal(folder)) {
        // Hadoop would not say why it failed.
        Files.createDirectories(local(folder));
      } else if (!fileSystem(folder).mkdirs(folder)) {
        throw new IOException("permission denied, or a file is in the way");
      }
    } catch (IOException e) {
      throw new InputException(
          "cannot create %s: %s"
              .formatted(show(folder), reason(e).replace(show(folder) + ": ", "")),
          e);
    }
  }

  /** The message, with the words that Java leaves to the exception's type. */
  public static String reason(IOException e) {
    if (e instanceof AccessDeniedException) {
      return e.getMessage() + ": Permission denied";
    }
    return e.getMessage()
        + (e instanceof FileAlreadyExistsException ? ": a file is in the way" : "");
  }

  public void delete(Path path) throws IOException {
    fileSystem(path).delete(path, true);
  }

  /** Opens a file for writing in place, for files that no reader knows of yet. */
  public OutputStream create(Path path) throws IOException {
    if (isLocal(path)) {
      // Hadoop would start a chmod process for each file.
      Files.createDirectories(local(path.getParent()));
      return new BufferedOutputStream(Files.newOutputStream(local(path)), 1 << 16);
    }
    return fileSystem(path).create(path, true);
  }

  /** Writes a file so that readers see all of it or none of it, replacing what was there. */
  public void write(Path path, Content content) throws IOException {
    if (isObjectStore(path)) {
      upload(fileSystem(path).create(path, true), content);
      return;
    }
    Path draft = draftOf(path);
    try {
      fill(draft, content);
      move(draft, path);
    } finally {
      delete(draft);
    }
  }

  /**
   * Writes a small file whole, and only if none is there. Of several writers at once, each with its
   * own content, one gets true.
   */
  boolean writeIfAbsent(Path path, Content content) throws IOException {
    ByteArrayOutputStream ours = new ByteArrayOutputStream();
    content.writeTo(ours);
    try {
      createExclusively(path, ours::writeTo);
      return true;
    } catch (IOException refused) {
      if (!exists(path)) {
        throw refused;
      }
      // A request that was repeated because its answer was lost is refused for its own success.
      try (InputStream theirs = open(path)) {
        return Arrays.equals(theirs.readAllBytes(), ours.toByteArray());
      }
    }
  }

  /** Puts a file in the place of another, which readers see up to that moment. */
  public void move(Path from, Path to) throws IOException {
    if (isLocal(to)) {
      Files.move(local(from), local(to), StandardCopyOption.ATOMIC_MOVE);
    } else if (isObjectStore(to)) {
      // Its rename would delete the old file first, and some servers refuse to copy a large one.
      write(to, out -> concatenate(List.of(from), out));
      delete(from);
    } else {
      FileUtil.rename(fileSystem(to), from, to, Rename.OVERWRITE);
    }
  }

  public void concatenate(List<Path> files, OutputStream out) throws IOException {
    for (Path file : files) {
      try (InputStream in = open(file)) {
        in.transferTo(out);
      }
    }
  }

  public <T> T readJson(Path path, Class<T> type) throws IOException {
    try (InputStream in = open(path)) {
      return Json.MAPPER.readValue(in, type);
    }
  }

  public static Content json(Object value) {
    return out -> out.write(Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(value));
  }

  public static boolean isLocal(Path path) {
    return "file".equals(path.toUri().getScheme());
  }

  /** The same file for libraries that need a local one; see {@link #isLocal}. */
  public static java.nio.file.Path local(Path path) {
    return java.nio.file.Path.of(path.toUri().getPath());
  }

  private void createExclusively(Path path, Content content) throws IOException {
    FileSystem system = fileSystem(path);
    if (system.hasPathCapability(path, FS_OPTION_CREATE_CONDITIONAL_OVERWRITE)) {
      FSDataOutputStreamBuilder<?, ?> file = system.createFile(path);
      upload(file.must(FS_OPTION_CREATE_CONDITIONAL_OVERWRITE, true).build(), content);
      return;
    }
    Path draft = draftOf(path);
    try {
      fill(draft, content);
      if (isLocal(path)) {
        link(local(draft), local(path));
      } else {
        FileUtil.rename(system, draft, path, Rename.NONE);
      }
    } finally {
      delete(draft);
    }
  }

  /** Whether a file appears there only when its stream is closed, as on S3. */
  private boolean isObjectStore(Path path) throws IOException {
    return fileSystem(path).hasPathCapability(path, CommonPathCapabilities.ABORTABLE_STREAM);
  }

  private static void upload(FSDataOutputStream out, Content content) throws IOException {
    try {
      // Closing would publish, so that is not left to the content.
      content.writeTo(CloseShieldOutputStream.wrap(out));
    } catch (IOException | RuntimeException e) {
      out.abort();
      throw e;
    }
    out.close();
  }

  private static void link(java.nio.file.Path existing, java.nio.file.Path name)
      throws IOException {
    try {
      Files.createLink(name, existing);
    } catch (FileSystemException | UnsupportedOperationException e) {
      // Some disks have no hard links. A move refuses a taken name too, if not atomically.
      Files.move(existing, name);
    }
  }

  private void fill(Path path, Content content) throws IOException {
    try (OutputStream out = create(path)) {
      content.writeTo(out);
    }
  }

  private static Path draftOf(Path path) {
    return child(path.getParent(), "." + UUID.randomUUID() + ".draft");
  }
}
