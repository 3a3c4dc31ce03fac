package dev.factmill.wiki.dump;

import java.io.Serializable;

/** A range of a file's bytes as they are stored. It holds the pages that start in it. */
public record Split(DumpFile file, long start, long end) implements Serializable {}
