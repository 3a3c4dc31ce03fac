/**
 * Verdicts for claims that have evidence. {@link dev.factmill.verify.Verifier} chooses and checks a
 * checkpoint on the driver, and {@link dev.factmill.verify.VerifyStage} runs it in tasks. A {@link
 * dev.factmill.verify.Reading} turns a claim into the model's inputs, and its outputs into a
 * verdict. A change to the results needs a new {@code VerifyStage.VERSION}.
 */
package dev.factmill.verify;
