package dev.factmill.train;

import dev.factmill.claims.Evidence;
import dev.factmill.claims.Label;
import java.io.Serializable;
import java.util.List;

/**
 * A prepared row: a claim, its label, and the evidence that the model reads with it.
 *
 * @param key a seeded hash of the row as it came, which orders rows whatever the cluster
 */
public record Example(long key, Label label, String claim, List<Evidence> sentences)
    implements Serializable {}
