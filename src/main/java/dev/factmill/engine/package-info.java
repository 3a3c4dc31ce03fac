/**
 * The tensor interface. A model writes itself into a {@link dev.factmill.engine.Graph}, block by
 * block, as a pure function of named inputs; it has no way to read a value. An {@link
 * dev.factmill.engine.Engine} compiles that graph and its weights into a {@link
 * dev.factmill.engine.Program}. Layout (packed or padded), precision and the form in which weights
 * are kept belong to the engine.
 *
 * <p>To add an operation, add a {@link dev.factmill.engine.Block}, a method of the graph, and a
 * case in each engine.
 */
package dev.factmill.engine;
