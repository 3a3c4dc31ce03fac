package dev.factmill.store;

import dev.factmill.base.InputException;
import dev.factmill.base.Json;
import java.io.BufferedOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.spark.SparkConf;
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

  private final SerializableConfiguration hadoop;

  /** Takes the {@code spark.hadoop.*} settings of spark-submit, without starting Spark. */
  public Storage() {
    hadoop = new SerializableConfiguration(SparkHadoopUtil.get().newConfiguration(new SparkConf()));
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
    boolean hasScheme = typed.matches("(?s)[a-zA-Z][a-zA-Z0-9+.-]*:/.*");
    Path path = new Path(hasScheme || typed.startsWith("/") ? typed : "./" + typed);
    try {
      return fileSystem(path).makeQualified(path);
    } catch (UnsupportedFileSystemException e) {
      throw new InputException(typed + ": " + e.getMessage(), e);
    }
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
    try {
      return fileSystem(path).getFileStatus(path);
    } catch (FileNotFoundException e) {
      throw new InputException(show(path) + ": no such file or folder", e);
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
    if (!exists(folder)) {
      return List.of();
    }
    return Stream.of(fileSystem(folder).listStatus(folder))
        .filter(file -> !file.getPath().getName().matches("[._].*"))
        .sorted(Comparator.comparing(file -> file.getPath().getName()))
        .toList();
  }

  /** Makes a folder that the user named, with its parents. */
  public void makeFolder(Path folder) {
    try {
      if (!fileSystem(folder).mkdirs(folder)) {
        throw new IOException("permission denied, or a file is in the way");
      }
    } catch (IOException e) {
      throw new InputException("cannot create " + show(folder) + ": " + e.getMessage(), e);
    }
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
    Path draft = draftOf(path);
    try {
      fill(draft, content);
      move(draft, path);
    } finally {
      delete(draft);
    }
  }

  /** Writes a whole file only if none is there. Of several writers at once, one gets true. */
  public boolean writeIfAbsent(Path path, Content content) throws IOException {
    Path draft = draftOf(path);
    try {
      fill(draft, content);
      if (isLocal(path)) {
        link(local(draft), local(path));
        return true;
      }
      return fileSystem(path).rename(draft, path);
    } catch (FileAlreadyExistsException | org.apache.hadoop.fs.FileAlreadyExistsException e) {
      return false;
    } finally {
      delete(draft);
    }
  }

  /** Puts a file or folder in the place of another. */
  public void move(Path from, Path to) throws IOException {
    if (isLocal(to) && !Files.isDirectory(local(from)) && !Files.isDirectory(local(to))) {
      Files.move(local(from), local(to), StandardCopyOption.ATOMIC_MOVE);
      return;
    }
    delete(to);
    if (!fileSystem(to).rename(from, to)) {
      throw new IOException("cannot move " + show(from) + " to " + show(to));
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
