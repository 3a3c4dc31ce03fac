package dev.factmill.store;

import java.net.URI;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** The local disk under another scheme, which executors must treat as remote. */
public final class RemoteDisk extends RawLocalFileSystem {
  /** The system property that must name this class. */
  public static final String PROPERTY = "spark.hadoop.fs.remote.impl";

  @Override
  public URI getUri() {
    return URI.create("remote:///");
  }

  @Override
  public String getScheme() {
    return "remote";
  }
}
