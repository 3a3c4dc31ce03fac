package dev.factmill.engine.torch;

import dev.factmill.base.InputException;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.javacpp.chrono.Milliseconds;
import org.bytedeco.pytorch.Backend;
import org.bytedeco.pytorch.GlooDeviceVector;
import org.bytedeco.pytorch.IntOptional;
import org.bytedeco.pytorch.PrefixStore;
import org.bytedeco.pytorch.ProcessGroupGloo;
import org.bytedeco.pytorch.TCPStore;
import org.bytedeco.pytorch.TCPStoreOptions;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorVector;
import org.bytedeco.pytorch.gloo.Socket;
import org.bytedeco.pytorch.nccl.ProcessGroupNCCL;
import org.jspecify.annotations.Nullable;

/**
 * One worker's link to the others of a training run, over which they add up their numbers: by Gloo
 * in host memory, by NCCL on GPUs. A sum throws when another worker is lost or too late.
 */
@SuppressWarnings("try") // A PointerScope works by being open.
public final class Workers implements AutoCloseable {
  /** Linux's address families, and the size of its sockaddr_storage. */
  private static final short AF_INET = 2;

  private static final short AF_INET6 = 10;
  private static final int ADDRESS_BYTES = 128;

  private record Link(int rank, int size, Duration timeout, TCPStore store, Backend gloo) {}

  private final @Nullable Link link;
  private @Nullable Backend nccl;

  private Workers(@Nullable Link link) {
    this.link = link;
  }

  /** A run with one worker, which opens no socket. */
  public static Workers alone() {
    return new Workers(null);
  }

  /**
   * Returns once all {@code size} workers have called it. With a size of 1 it is {@link #alone}.
   *
   * @param host the address of this machine to listen on, which the others can reach
   * @param timeout the longest wait for the others, now and in each sum
   * @param ofRankZero called once by every worker with a text; returns the text that rank 0 gave
   */
  public static Workers connect(
      int rank, int size, String host, Duration timeout, UnaryOperator<String> ofRankZero) {
    Objects.checkIndex(rank, size);
    if (size == 1) {
      return alone();
    }
    Libtorch.load();
    try (PointerScope scope = new PointerScope()) {
      TCPStore store = meet(rank, InetAddress.getByName(host), timeout, ofRankZero);
      ProcessGroupGloo.Options options = ProcessGroupGloo.Options.create();
      options.timeout(milliseconds(timeout));
      options.devices(new GlooDeviceVector(ProcessGroupGloo.createDeviceForHostname(host)));
      Backend gloo = new ProcessGroupGloo(store, rank, size, options);
      // Rank 0 must not leave, and take the store with it, while another still reads from it.
      allReduce(gloo, Tensor.create(new double[1]));
      return new Workers(
          new Link(rank, size, timeout, store.retainReference(), gloo.retainReference()));
    } catch (IOException e) {
      throw new InputException("training cannot listen on " + host + ": " + e.getMessage(), e);
    }
  }

  /** The store through which the workers learn each other's ports. Rank 0 serves it. */
  private static TCPStore meet(
      int rank, InetAddress host, Duration timeout, UnaryOperator<String> ofRankZero)
      throws IOException {
    TCPStoreOptions options =
        new TCPStoreOptions().useLibUV(false).waitWorkers(false).timeout(milliseconds(timeout));
    if (rank > 0) {
      String[] leader = ofRankZero.apply("").split(" ", 2);
      return new TCPStore(leader[0], options.port((short) Integer.parseInt(leader[1])));
    }
    int port = freePort(host);
    options.isServer(true).port((short) port).masterListenFd(new IntOptional(listen(host, port)));
    TCPStore store = new TCPStore(host.getHostAddress(), options);
    var unused = ofRankZero.apply(host.getHostAddress() + " " + port);
    return store;
  }

  private static int freePort(InetAddress host) throws IOException {
    try (ServerSocket probe = new ServerSocket(0, 1, host)) {
      return probe.getLocalPort();
    }
  }

  /** A socket's descriptor. Left to open its own, the store would listen on every address. */
  private static int listen(InetAddress host, int port) {
    boolean v4 = host instanceof Inet4Address;
    short family = v4 ? AF_INET : AF_INET6;
    ByteBuffer address = ByteBuffer.allocate(ADDRESS_BYTES);
    address.order(ByteOrder.nativeOrder()).putShort(family);
    address.order(ByteOrder.BIG_ENDIAN).putShort((short) port).put(v4 ? 4 : 8, host.getAddress());
    Socket socket = Socket.createForFamily(family);
    socket.bind(new BytePointer(address.array()), ADDRESS_BYTES);
    socket.listen(Short.MAX_VALUE);
    return socket.release();
  }

  /** The sums over all workers, each of which must call this with as many numbers. */
  public double[] sum(double... numbers) {
    double[] sums = numbers.clone();
    if (link != null) {
      try (PointerScope scope = new PointerScope()) {
        Tensor tensor = Tensor.create(numbers);
        allReduce(link.gloo, tensor);
        tensor.data_ptr_double().get(sums);
      }
    }
    return sums;
  }

  /** Replaces each number by its sum over all workers, which is the same on each to the bit. */
  public void sum(FlatWeights numbers) {
    if (link != null) {
      try (PointerScope scope = new PointerScope()) {
        allReduce(numbers.tensor().is_cuda() ? nccl(link) : link.gloo, numbers.tensor());
      }
    }
  }

  /** Made at first use, since only a GPU build has its native library. */
  private Backend nccl(Link link) {
    if (nccl == null) {
      ProcessGroupNCCL.Options options = ProcessGroupNCCL.Options.create();
      options.timeout(milliseconds(link.timeout));
      PrefixStore store = new PrefixStore("nccl", link.store);
      nccl = new ProcessGroupNCCL(store, link.rank, link.size, options).retainReference();
    }
    return nccl;
  }

  private static void allReduce(Backend backend, Tensor tensor) {
    backend.allreduce(new TensorVector(tensor))._wait();
  }

  private static Milliseconds milliseconds(Duration duration) {
    return new Milliseconds(duration.toMillis());
  }

  @Override
  public void close() {
    if (nccl != null) {
      // An orderly shutdown would wait for workers that may be lost.
      nccl.abort();
      nccl.deallocate();
      nccl = null;
    }
    if (link != null) {
      link.gloo.deallocate();
      link.store.deallocate();
    }
  }
}
