package dev.factmill.datasets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.factmill.datasets.Quantities.Kind;
import dev.factmill.datasets.Quantities.Quantity;
import dev.factmill.text.Language;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuantitiesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          en | On 6 August 1945 it had 35,193 people. | DAY 6; MONTH August; YEAR 1945; NUMBER 35,193
          en | In 1999, on May 3, it grew 2.5%.       | YEAR 1999; MONTH May; DAY 3; NUMBER 2.5
          en | It fell in March.                      | MONTH March
          en | Brian May flew a B-29 in the 1990s.    | ''
          en | May sang at August Hall, as Apollo 11. | ''
          en | It ran 1990-95, at 10:30, for 007.     | ''
          da | Hun blev født den 3. maj 1901.         | DAY 3; MONTH maj; YEAR 1901
          ru | Он родился 9 мая 1945 года.            | DAY 9; MONTH мая; YEAR 1945
          """)
  void findsWhatIsNoPartOfAWordOrName(String language, String text, String expected) {
    List<Quantity> found = Quantities.of(new Language(language)).in(text);
    assertThat(String.join("; ", found.stream().map(q -> q.kind() + " " + q.text()).toList()))
        .isEqualTo(expected);
  }

  @Test
  void anotherValueDiffersKeepsItsKindAndLeavesARealDate() {
    Quantities quantities = Quantities.of(Language.ENGLISH);
    DateTimeFormatter format = DateTimeFormatter.ofPattern("d MMMM uuuu", Locale.ENGLISH);
    SplittableRandom random = new SplittableRandom(0);
    String text = "31 March 2095: 1,200 came";
    for (int draw = 0; draw < 200; draw++) {
      for (int i = 0; i < 4; i++) {
        Quantity old = quantities.in(text).get(i);
        String swapped =
            StringUtils.overlay(
                text, quantities.other(old, random), old.span().start(), old.span().end());
        assertThat(swapped).isNotEqualTo(text).matches(".*: \\d,200 came");
        assertThat(quantities.in(swapped).stream().map(Quantity::kind))
            .containsExactly(Kind.DAY, Kind.MONTH, Kind.YEAR, Kind.NUMBER);
        assertThat(swapped)
            .startsWith(format.format(LocalDate.parse(swapped.split(":", 2)[0], format)));
      }
    }
  }
}
