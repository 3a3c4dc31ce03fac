package dev.factmill.model;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.HttpResponse.BodySubscribers;
import java.net.http.HttpTimeoutException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/**
 * HTTP as a hub needs it. It follows redirects itself, because Java's client would take the token
 * along to other hosts, and it watches for stalls, because that client's timeout ends at the
 * headers.
 */
final class HubClient {
  private static final int MAX_REDIRECTS = 10;
  private static final int POLL_MILLIS = 200;

  /** An answer that is neither success nor a redirect. */
  static final class Refusal extends IOException {
    final int status;

    Refusal(int status) {
      super("HTTP " + status);
      this.status = status;
    }
  }

  private final HttpClient client = HttpClient.newHttpClient();
  private final URI hub;
  private final Optional<String> token;
  private final int timeoutSeconds;

  HubClient(HubSettings settings) {
    hub = settings.endpoint();
    token = settings.token();
    timeoutSeconds = settings.timeoutSeconds();
  }

  String text(String path) throws IOException {
    return follow("GET", path, BodyHandlers.ofString(), () -> 0).body();
  }

  /** The hub's own headers for a file, also where it leaves the content to another host. */
  HttpHeaders describe(String path) throws IOException {
    return follow("HEAD", path, BodyHandlers.discarding(), () -> 0).headers();
  }

  void download(String path, Path file, LongConsumer bytesSoFar) throws IOException {
    LongSupplier received =
        () -> {
          long bytes = file.toFile().length();
          bytesSoFar.accept(bytes);
          return bytes;
        };
    follow("GET", path, BodyHandlers.ofFile(file), received);
    bytesSoFar.accept(file.toFile().length());
  }

  private <T> HttpResponse<T> follow(
      String method, String path, BodyHandler<T> body, LongSupplier received) throws IOException {
    BodyHandler<T> onSuccess =
        info -> info.statusCode() == 200 ? body.apply(info) : BodySubscribers.replacing(null);
    URI address = URI.create(hub + path);
    for (int hop = 0; hop <= MAX_REDIRECTS; hop++) {
      HttpResponse<T> response =
          await(client.sendAsync(request(method, address), onSuccess), received);
      if (response.statusCode() == 200) {
        return response;
      }
      Optional<String> location = response.headers().firstValue("Location");
      if (response.statusCode() / 100 != 3 || location.isEmpty()) {
        throw new Refusal(response.statusCode());
      }
      address = address.resolve(location.get());
      if (method.equals("HEAD") && !isHub(address)) {
        return response;
      }
    }
    throw new IOException("more than " + MAX_REDIRECTS + " redirects");
  }

  private HttpRequest request(String method, URI address) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(address)
            .version(HttpClient.Version.HTTP_1_1)
            .method(method, HttpRequest.BodyPublishers.noBody())
            .header("User-Agent", "factmill");
    if (token.isPresent() && isHub(address)) {
      request.header("Authorization", "Bearer " + token.get());
    }
    return request.build();
  }

  private boolean isHub(URI address) {
    return Objects.equals(address.getScheme(), hub.getScheme())
        && Objects.equals(address.getAuthority(), hub.getAuthority());
  }

  private <T> T await(CompletableFuture<T> response, LongSupplier received) throws IOException {
    long bytes = 0;
    long idleMillis = 0;
    try {
      while (idleMillis < TimeUnit.SECONDS.toMillis(timeoutSeconds)) {
        try {
          return response.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
        } catch (TimeoutException stillRunning) {
          long now = received.getAsLong();
          idleMillis = now == bytes ? idleMillis + POLL_MILLIS : 0;
          bytes = now;
        }
      }
      throw new HttpTimeoutException("nothing received for " + timeoutSeconds + " s");
    } catch (ExecutionException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      throw new IOException(Objects.toString(cause.getMessage(), cause.toString()), cause);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    } finally {
      response.cancel(true);
    }
  }
}
