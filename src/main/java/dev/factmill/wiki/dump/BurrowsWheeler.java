package dev.factmill.wiki.dump;

/**
 * Inverts the transform of Burrows and Wheeler (1994).
 *
 * <p>The text is a chain through the rows of the sorted matrix, and following it misses the cache
 * at every byte. So the chain is cut at evenly spaced rows, several pieces are followed at once,
 * which lets their misses overlap, and the pieces are then put in order.
 */
final class BurrowsWheeler {
  private static final int LANES = 8;
  private static final int SPACING_BITS = 11;
  private static final int SPACING_MASK = (1 << SPACING_BITS) - 1;
  private static final int MAX_PIECES = (Bzip2Block.MAX_LENGTH >> SPACING_BITS) + 1;

  /** By row: the row that follows it, above its own first byte. */
  private final int[] chain = new int[Bzip2Block.MAX_LENGTH];

  /** One lane may have to follow the whole chain, so each has room for it. */
  private final byte[] lanes = new byte[LANES * Bzip2Block.MAX_LENGTH];

  private final int[] pieceStart = new int[MAX_PIECES];
  private final int[] pieceEnd = new int[MAX_PIECES];
  private final int[] nextPiece = new int[MAX_PIECES];

  /** Replaces the matrix's last column with the text, which is the row {@code origin}. */
  void invert(byte[] column, int size, int[] frequencies, int origin) {
    link(column, size, frequencies);
    follow(size, origin & SPACING_MASK);
    // A periodic text has a short chain, which is then gone round several times.
    for (int at = 0, piece = origin >>> SPACING_BITS; at < size; piece = nextPiece[piece]) {
      int count = Math.min(pieceEnd[piece] - pieceStart[piece], size - at);
      System.arraycopy(lanes, pieceStart[piece], column, at, count);
      at += count;
    }
  }

  private void link(byte[] column, int size, int[] frequencies) {
    int[] rows = new int[256];
    for (int value = 1; value < 256; value++) {
      rows[value] = rows[value - 1] + frequencies[value - 1];
    }
    for (int i = 0; i < size; i++) {
      int value = column[i] & 0xff;
      chain[rows[value]++] = i << 8 | value;
    }
  }

  /** Follows each piece; they start at the rows whose low bits equal {@code phase}. */
  private void follow(int size, int phase) {
    int pieces = ((size - 1 - phase) >>> SPACING_BITS) + 1;
    int busy = Math.min(LANES, pieces);
    int[] piece = new int[LANES];
    int[] row = new int[LANES];
    int[] out = new int[LANES];
    for (int lane = 0; lane < busy; lane++) {
      piece[lane] = lane;
      row[lane] = lane << SPACING_BITS | phase;
      out[lane] = lane * size;
      pieceStart[lane] = out[lane];
    }
    int started = busy;
    while (busy > 0) {
      int lane = runToEndOfPiece(row, out, busy, phase);
      pieceEnd[piece[lane]] = out[lane];
      nextPiece[piece[lane]] = row[lane] >>> SPACING_BITS;
      if (started < pieces) {
        piece[lane] = started;
        row[lane] = started << SPACING_BITS | phase;
        pieceStart[started++] = out[lane];
      } else {
        busy--;
        piece[lane] = piece[busy];
        row[lane] = row[busy];
        out[lane] = out[busy];
      }
    }
  }

  /** Steps the lanes in turn until one reaches the start of another piece, and returns it. */
  private int runToEndOfPiece(int[] row, int[] out, int busy, int phase) {
    while (true) {
      for (int lane = 0; lane < busy; lane++) {
        int link = chain[row[lane]];
        lanes[out[lane]++] = (byte) link;
        row[lane] = link >>> 8;
        if ((row[lane] & SPACING_MASK) == phase) {
          return lane;
        }
      }
    }
  }
}
