package dev.factmill.wiki.markup;

import dev.factmill.text.Language;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Language-converter markup, as in {@code -{zh-hans:软件;zh-hant:軟體}-}. */
final class Variants {
  private static final List<String> SIMPLIFIED = List.of("zh-hans", "zh-cn", "zh-sg");
  private static final List<String> TRADITIONAL = List.of("zh-hant", "zh-tw", "zh-hk");
  private static final String FLAGS = "ARDHTN-; ";
  private static final String SILENT_FLAGS = "DHTN-";
  private static final Pattern VARIANTS = Pattern.compile("[a-z]{2,3}-[-a-z;]+");

  private final List<String> preferred;

  Variants(Language language) {
    List<String> script = TRADITIONAL.contains(language.code()) ? TRADITIONAL : SIMPLIFIED;
    preferred = Stream.concat(Stream.of(language.code()), script.stream()).toList();
  }

  /** The text for the wiki's own variant, or else for the first one named. */
  String choose(String markup) {
    int bar = markup.indexOf('|');
    String flags = bar < 0 ? "" : markup.substring(0, bar);
    boolean flagged = bar >= 0 && (StringUtils.containsOnly(flags, FLAGS) || isVariant(flags));
    if (flagged && StringUtils.containsAny(flags, SILENT_FLAGS) && !isVariant(flags)) {
      return "";
    }
    String body = flagged ? markup.substring(bar + 1) : markup;
    Map<String, String> texts = new LinkedHashMap<>();
    for (String choice : StringUtils.split(Entities.decode(body), ';')) {
      String variant = StringUtils.substringBefore(choice, ':').trim();
      if (variant.length() < choice.trim().length() && isVariant(variant)) {
        texts.put(variant, StringUtils.substringAfter(choice, ':').trim());
      }
    }
    return Stream.concat(preferred.stream(), texts.keySet().stream())
        .filter(texts::containsKey)
        .findFirst()
        .map(texts::get)
        .orElse(body);
  }

  private static boolean isVariant(String code) {
    return code.equals("zh") || VARIANTS.matcher(code).matches();
  }
}
