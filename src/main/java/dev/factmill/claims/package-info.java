/**
 * Claims on their way to verdicts. {@link dev.factmill.claims.StagedClaims} validates a claims file
 * and cuts it into chunks, {@link dev.factmill.claims.ChunkJob} runs a stage over them, and {@link
 * dev.factmill.claims.ClaimOutput} writes the result. {@link dev.factmill.claims.ClaimJson} is the
 * one place that knows a row's fields; {@code data-schema/} describes them.
 */
package dev.factmill.claims;
