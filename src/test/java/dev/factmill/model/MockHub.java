package dev.factmill.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.factmill.base.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.codec.digest.DigestUtils;

/** A hub on loopback with one model. Like the real one, it leaves weights to a second server. */
final class MockHub implements AutoCloseable {
  static final String MODEL = "acme/tiny";
  static final String COMMIT = "c0ffee".repeat(6) + "abcd";

  /** What happens to the weights on their way. */
  enum Fault {
    NONE,
    CUT,
    FLIPPED_BIT,
    STALL
  }

  record Request(boolean toHub, String method, String path, String authorization) {}

  final List<Request> requests = new CopyOnWriteArrayList<>();
  volatile Fault fault = Fault.NONE;

  /** Whether to serve every file directly, with no hash and no size. */
  volatile boolean bareMirror;

  /** If not zero, the status of every answer. */
  volatile int refusal;

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Path files;
  private final HttpServer hub;
  private final HttpServer storage;

  MockHub(Path files) throws IOException {
    this.files = files;
    hub = start(true, this::answer);
    storage = start(false, this::sendWeights);
  }

  String endpoint() {
    return address(hub);
  }

  private static String address(HttpServer server) {
    return "http://localhost:" + server.getAddress().getPort();
  }

  private HttpServer start(boolean isHub, HttpHandler handler) throws IOException {
    var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(threads);
    server.createContext(
        "/",
        exchange -> {
          requests.add(
              new Request(
                  isHub,
                  exchange.getRequestMethod(),
                  exchange.getRequestURI().getPath(),
                  exchange.getRequestHeaders().getFirst("Authorization")));
          handler.handle(exchange);
        });
    server.start();
    return server;
  }

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    String file = path.substring(path.lastIndexOf('/') + 1);
    if (refusal != 0 || !path.contains(MODEL)) {
      send(exchange, refusal == 0 ? 404 : refusal, new byte[0]);
    } else if (path.equals("/api/models/" + MODEL + "/revision/main")) {
      var siblings =
          Checkpoint.FILES.stream()
              .filter(name -> Files.exists(files.resolve(name)))
              .map(name -> Map.of("rfilename", name))
              .toList();
      send(
          exchange,
          200,
          Json.MAPPER.writeValueAsBytes(Map.of("sha", COMMIT, "siblings", siblings)));
    } else {
      answerForFile(exchange, path, file);
    }
  }

  private void answerForFile(HttpExchange exchange, String path, String file) throws IOException {
    byte[] content = Files.readAllBytes(files.resolve(file));
    var headers = exchange.getResponseHeaders();
    if (bareMirror) {
      send(exchange, 200, content);
    } else if (file.equals(Checkpoint.WEIGHTS)) {
      headers.add("X-Linked-Etag", '"' + DigestUtils.sha256Hex(content) + '"');
      headers.add("X-Linked-Size", Integer.toString(content.length));
      headers.add("Location", address(storage) + "/signed?expires=1");
      send(exchange, 302, "Found".getBytes(UTF_8));
    } else if (path.startsWith("/api/resolve-cache/")) {
      headers.add("ETag", "W/\"" + DigestUtils.sha1Hex(content) + '"');
      send(exchange, 200, content);
    } else {
      headers.add("Location", "/api/resolve-cache" + path);
      send(exchange, 307, "Temporary Redirect".getBytes(UTF_8));
    }
  }

  private void sendWeights(HttpExchange exchange) throws IOException {
    byte[] content = Files.readAllBytes(files.resolve(Checkpoint.WEIGHTS));
    if (fault == Fault.CUT || fault == Fault.STALL) {
      exchange.sendResponseHeaders(200, content.length);
      exchange.getResponseBody().write(content, 0, content.length / 2);
      exchange.getResponseBody().flush();
      if (fault == Fault.CUT) {
        throw new IOException("makes the server drop the connection");
      }
      return;
    }
    if (fault == Fault.FLIPPED_BIT) {
      content[content.length - 1] ^= 1;
    }
    send(exchange, 200, content);
  }

  private static void send(HttpExchange exchange, int status, byte[] body) throws IOException {
    try (exchange) {
      boolean headersOnly = exchange.getRequestMethod().equals("HEAD") || body.length == 0;
      exchange.sendResponseHeaders(status, headersOnly ? -1 : body.length);
      if (!headersOnly) {
        exchange.getResponseBody().write(body);
      }
    }
  }

  @Override
  public void close() {
    hub.stop(0);
    storage.stop(0);
    threads.shutdownNow();
  }
}
