package dev.factmill.verify;

import dev.factmill.base.InputException;
import dev.factmill.base.Settings;
import dev.factmill.text.Language;
import java.util.List;

/** The verifier for a language when the user names none: never one that does not know it. */
final class DefaultModels {
  private DefaultModels() {}

  static String forLanguage(Language language, Settings settings) {
    if (language.base().equals(Language.ENGLISH)) {
      return settings.text("verify.default-models.english");
    }
    String known = settings.text("verify.default-models.multilingual-languages");
    if (!List.of(known.strip().split("\\s+")).contains(language.base().code())) {
      throw new InputException(
          ("no default model knows the language '%s'; name an NLI or fact-checking model that does"
                  + " with --model, by its Hugging Face name or its folder")
              .formatted(language.code()));
    }
    return settings.text("verify.default-models.multilingual");
  }
}
