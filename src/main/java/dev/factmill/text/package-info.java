/**
 * Everything that depends on a {@link dev.factmill.text.Language}. No Spark.
 *
 * <p>{@link dev.factmill.text.SentenceSplitter} finds each {@code Stop}, and {@code StopRules}
 * decides it from the word lists in {@code sentences.conf}, asking OpenNLP or ICU ({@code Judges})
 * only in doubt. To mend a wrong split, start with those lists. A change there renumbers the
 * sentences of pages that are parsed afterwards.
 *
 * <p>{@link dev.factmill.text.Analysers} turns text into terms; a change in its output forces
 * re-indexing. {@link dev.factmill.text.NounPhrases} finds what a claim is about, and {@link
 * dev.factmill.text.DanishModels} trains the Danish models that ship in the jar. {@link
 * dev.factmill.text.FeverText} undoes the escapes of FEVER's files.
 */
package dev.factmill.text;
