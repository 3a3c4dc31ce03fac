package dev.factmill.cli;

import dev.factmill.base.InputException;
import dev.factmill.base.Json;
import dev.factmill.base.Settings;
import dev.factmill.cli.Job.Flags;
import dev.factmill.pipeline.Training;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The groups of options that commands share. */
final class Flag {
  private Flag() {}

  static final class Language implements Flags {
    @Option(
        names = "--language",
        paramLabel = "XX",
        description = "The language's code, such as da, where the input does not state it.")
    @Nullable String language;

    @Override
    public Settings applyTo(Settings settings) {
      return settings.with("language", language);
    }
  }

  static final class Dump implements Flags {
    @Option(
        names = "--dump",
        required = true,
        paramLabel = "PATH",
        description = "A file, folder or glob of MediaWiki XML, FEVER wiki-pages or JSON Lines.")
    String path;

    @Option(
        names = "--scope",
        paramLabel = "lead|article",
        description = "How much of each article to keep. Default: lead; for refresh, the wiki's.")
    @Nullable String scope;

    @Override
    public Settings applyTo(Settings settings) {
      return settings.with("parse.scope", scope);
    }
  }

  static final class Wiki {
    @Option(names = "--wiki", required = true, paramLabel = "DIR", description = "The wiki folder.")
    String folder;
  }

  /** A wiki that claims may do without, if they bring their own evidence. */
  static final class Corpus {
    @Option(names = "--wiki", paramLabel = "DIR", description = "The wiki to take evidence from.")
    @Nullable String wiki;

    @Option(names = "--dump", paramLabel = "PATH", description = "A dump to make that wiki of.")
    @Nullable String dump;

    boolean isGiven() {
      return wiki != null || dump != null;
    }

    Training.Corpus chosen() {
      if (wiki != null && dump != null) {
        throw new InputException("give --wiki or --dump, not both");
      }
      return new Training.Corpus(wiki, dump);
    }
  }

  static final class Figures {
    @Option(names = "--json", description = "Print one JSON object.")
    boolean json;

    void tell(Object figures, Summary summary, Runnable inWords) throws IOException {
      if (json) {
        summary.line("%s", Json.MAPPER.writeValueAsString(figures));
      } else {
        inWords.run();
      }
    }
  }

  static final class Previous {
    @Option(
        names = "--previous",
        paramLabel = "PATH",
        description = "Earlier verdicts, to tell which have flipped since.")
    @Nullable String path;
  }

  static final class Shards implements Flags {
    @Option(
        names = "--shards",
        paramLabel = "N",
        description = "Default: one for each million pages, and up to 16 for idle cores.")
    @Nullable Integer shards;

    @Override
    public Settings applyTo(Settings settings) {
      return settings.with("index.shards", shards);
    }
  }

  /** How to read a file of claims, whichever option names it. */
  static final class Layout implements Flags {
    @Option(
        names = "--claim-column",
        paramLabel = "NAME",
        description = "The column that holds the claim, if it has an unusual name.")
    @Nullable String column;

    @Option(
        names = "--encoding",
        paramLabel = "NAME",
        description = "Of a text file of claims, such as windows-1252. Default: UTF-8.")
    @Nullable String encoding;

    @Override
    public Settings applyTo(Settings settings) {
      return settings.with("claims.column", column).with("claims.encoding", encoding);
    }
  }

  static final class Strict implements Flags {
    @Option(names = "--strict", description = "Stop at the first bad row, not at 1%% of the rows.")
    boolean strict;

    @Override
    public Settings applyTo(Settings settings) {
      return strict ? settings.with("claims.strict", true) : settings;
    }
  }

  static final class Claims {
    @Option(
        names = "--claims",
        required = true,
        paramLabel = "FILE",
        description = "JSON Lines, CSV, TSV, xlsx, Parquet, or one claim a line.")
    String file;
  }

  static final class Model implements Flags {
    @Option(
        names = "--model",
        paramLabel = "M",
        description = "A Hugging Face name or a folder. Default: an NLI model for the language.")
    @Nullable String model;

    @Mixin Compute compute = new Compute();

    @Override
    public Settings applyTo(Settings settings) {
      return compute.applyTo(settings.with("verify.model", model));
    }
  }

  static final class Compute implements Flags {
    @Option(
        names = "--engine",
        paramLabel = "torch|samediff",
        description = "What runs the model. Default: the one this jar has CUDA for, or else torch.")
    @Nullable String engine;

    @Option(
        names = "--precision",
        paramLabel = "auto|fp32|bf16|int8",
        description = "Default: auto, the fastest that suits the model and the processor.")
    @Nullable String precision;

    @Override
    public Settings applyTo(Settings settings) {
      return settings.with("engine", engine).with("precision", precision);
    }
  }

  static final class Rows {
    @Option(
        names = "--out",
        required = true,
        paramLabel = "PATH",
        description = "A .jsonl, .csv, .tsv or .xlsx file; with no extension, a Parquet folder.")
    String path;
  }

  static final class Overwrite implements Flags {
    @Option(names = "--overwrite", description = "Replace a file that this command did not write.")
    boolean overwrite;

    @Override
    public Settings applyTo(Settings settings) {
      return overwrite ? settings.with("overwrite", true) : settings;
    }
  }
}
