/**
 * Workflows that chain stages. Each one refuses bad input before it starts long work, and skips
 * work whose inputs have not changed. Start at {@link dev.factmill.pipeline.Check}, the main job.
 */
package dev.factmill.pipeline;
