package dev.factmill.claims;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One sentence of evidence. Evidence that came with a claim may have nothing but its text.
 *
 * @param page the page's key in the wiki
 * @param score how well it matches the claim, from 0 to 1
 */
public record Evidence(
    @Nullable String page,
    @Nullable Integer line,
    String text,
    @Nullable Double score,
    @Nullable Long revisionId,
    @Nullable String url)
    implements Serializable {}
