/**
 * The engine on SameDiff, ND4J's graph library, in fp32.
 *
 * <p>{@code Recording} writes a graph's blocks as SameDiff operations, once for all sizes of batch.
 * {@code Derivatives} appends the backward pass, and a {@code Session} runs both. Whatever depends
 * on a batch (embeddings, masks, the places of rows) is worked out in Java and fed. Tokens are
 * packed, and padded only inside attention.
 *
 * <p>Some of ND4J's operations are wrong for BERT or very slow; comments say where another stands
 * in. Time a new one by itself before using it.
 */
package dev.factmill.engine.samediff;
