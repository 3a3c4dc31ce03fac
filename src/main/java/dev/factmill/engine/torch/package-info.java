/**
 * The libtorch engine, for CPUs and CUDA devices. Start at {@link
 * dev.factmill.engine.torch.TorchEngine}.
 *
 * <p>A batch is packed: its tokens are the rows of one matrix, with no padding and so no mask.
 * Nearly all time goes to the linear layers, which oneDNN runs on pre-packed weights. To see the
 * kernels that it picks, and any reordering of weights, set {@code ONEDNN_VERBOSE=1}.
 *
 * <p>Given several cores, it runs as many batches side by side, in {@code Lanes}.
 *
 * <p>{@code Kernels} has the blocks for inference and {@code Derivatives} for training. {@link
 * dev.factmill.engine.torch.AdamW} and {@link dev.factmill.engine.torch.Workers} work on flat
 * buffers, and serve every engine.
 */
package dev.factmill.engine.torch;
