package dev.factmill.model;

import dev.factmill.base.InputException;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The environment variables of the Hugging Face hub, read as its Python client reads them. */
public final class HubSettings {
  private static final Set<String> TRUE = Set.of("1", "ON", "YES", "TRUE");

  private final Map<String, String> environment;

  HubSettings(Map<String, String> environment) {
    this.environment = environment;
  }

  /** Where programs keep this user's caches. */
  public static Path userCaches() {
    return new HubSettings(System.getenv()).caches();
  }

  Path cache() {
    return path("HF_HUB_CACHE").orElse(home().resolve("hub"));
  }

  /** With no slash at the end. */
  URI endpoint() {
    String endpoint = value("HF_ENDPOINT").orElse("https://huggingface.co").replaceAll("/+$", "");
    try {
      return HttpRequest.newBuilder(URI.create(endpoint)).build().uri();
    } catch (IllegalArgumentException e) {
      throw new InputException("HF_ENDPOINT must be an http or https address: " + endpoint, e);
    }
  }

  boolean offline() {
    return TRUE.contains(value("HF_HUB_OFFLINE").orElse("").toUpperCase(Locale.ROOT));
  }

  /** How long a request may go without receiving a byte. */
  int timeoutSeconds() {
    String seconds = value("HF_HUB_DOWNLOAD_TIMEOUT").orElse("30");
    if (!seconds.matches("[1-9]\\d{0,8}")) {
      throw new InputException("HF_HUB_DOWNLOAD_TIMEOUT must be a number of seconds: " + seconds);
    }
    return Integer.parseInt(seconds);
  }

  Optional<String> token() {
    Optional<String> token = value("HF_TOKEN").or(this::savedToken);
    // The HTTP client would refuse it too, but with the token in its message.
    if (token.isPresent() && !token.get().matches("\\p{Graph}+")) {
      throw new InputException("the Hugging Face token has characters that no token has");
    }
    return token;
  }

  private Optional<String> savedToken() {
    Path file = path("HF_TOKEN_PATH").orElse(home().resolve("token"));
    try {
      return Files.exists(file) ? nonBlank(Files.readString(file)) : Optional.empty();
    } catch (IOException e) {
      throw new InputException(file + ": cannot be read: " + e, e);
    }
  }

  private Path home() {
    return path("HF_HOME").orElse(caches().resolve("huggingface"));
  }

  private Path caches() {
    return path("XDG_CACHE_HOME").orElse(Path.of(userHome(), ".cache"));
  }

  private String userHome() {
    return value("HOME").orElse(System.getProperty("user.home"));
  }

  private Optional<Path> path(String variable) {
    return value(variable)
        .map(
            path -> path.startsWith("~/") ? Path.of(userHome(), path.substring(2)) : Path.of(path));
  }

  private Optional<String> value(String variable) {
    return nonBlank(environment.getOrDefault(variable, ""));
  }

  private static Optional<String> nonBlank(String text) {
    return text.isBlank() ? Optional.empty() : Optional.of(text.strip());
  }
}
