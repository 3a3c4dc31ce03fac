package dev.factmill.wiki.dump;

import org.jspecify.annotations.Nullable;

/**
 * A page as its dump has it.
 *
 * @param title empty where the dump has none
 * @param namespace 0 for articles; absent in old XML, where only the title tells
 * @param redirect the target that the dump states beside the text
 * @param text wikitext, FEVER's {@code lines} or plain text; absent if over the limit of size
 */
public record RawPage(
    @Nullable Long id,
    @Nullable Long revisionId,
    String title,
    @Nullable Integer namespace,
    @Nullable String redirect,
    @Nullable String text) {}
