package dev.factmill.wiki.dump;

import java.io.IOException;
import java.util.Arrays;

/** One of a bzip2 block's canonical Huffman codes. Short codes are decoded by one look-up. */
final class HuffmanCode {
  /** An entry is a symbol above this many bits that hold its code's length. */
  static final int LENGTH_BITS = 5;

  private static final int MAX_LENGTH = 20;
  private static final int TABLE_BITS = 10;

  private final short[] shortCodes = new short[1 << TABLE_BITS];
  private final short[] entriesInCodeOrder;

  /** By length: the first code that is too great for it, and the way from a code to its entry. */
  private final int[] limits = new int[MAX_LENGTH + 1];

  private final int[] offsets = new int[MAX_LENGTH + 1];

  HuffmanCode(BitWindow bits, int symbols) throws IOException {
    int[] lengths = readLengths(bits, symbols);
    entriesInCodeOrder = new short[symbols];
    int code = 0;
    int index = 0;
    for (int length = 1; length <= MAX_LENGTH; length++, code <<= 1) {
      offsets[length] = index - code;
      for (int symbol = 0; symbol < symbols; symbol++) {
        if (lengths[symbol] == length) {
          Bzip2Block.require(code < 1 << length);
          short entry = (short) (symbol << LENGTH_BITS | length);
          entriesInCodeOrder[index++] = entry;
          if (length <= TABLE_BITS) {
            int spare = TABLE_BITS - length;
            Arrays.fill(shortCodes, code << spare, (code + 1) << spare, entry);
          }
          code++;
        }
      }
      limits[length] = code;
    }
  }

  /** The entry of the code at the top of the word. */
  int decode(long word) throws IOException {
    int entry = shortCodes[(int) (word >>> (64 - TABLE_BITS))];
    return entry != 0 ? entry : decodeLong(word);
  }

  private int decodeLong(long word) throws IOException {
    for (int length = TABLE_BITS + 1; ; length++) {
      Bzip2Block.require(length <= MAX_LENGTH);
      int code = (int) (word >>> (64 - length));
      if (code < limits[length]) {
        return entriesInCodeOrder[code + offsets[length]];
      }
    }
  }

  /** Each length is written as steps up or down from the one before. */
  private static int[] readLengths(BitWindow bits, int symbols) throws IOException {
    int[] lengths = new int[symbols];
    int length = bits.read(5);
    for (int symbol = 0; symbol < symbols; symbol++) {
      while (bits.read(1) == 1) {
        length += bits.read(1) == 0 ? 1 : -1;
      }
      Bzip2Block.require(length >= 1 && length <= MAX_LENGTH);
      lengths[symbol] = length;
    }
    return lengths;
  }
}
