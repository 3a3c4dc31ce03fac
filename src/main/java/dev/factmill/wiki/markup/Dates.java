package dev.factmill.wiki.markup;

import com.ibm.icu.text.DateFormat;
import com.ibm.icu.text.DateFormatSymbols;
import com.ibm.icu.util.GregorianCalendar;
import com.ibm.icu.util.TimeZone;
import com.ibm.icu.util.ULocale;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Period;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Dates in a wiki's language. A date that does not exist gives null, never a neighbouring one. */
final class Dates {
  private final ULocale locale;
  private final Map<String, Integer> months = new HashMap<>();
  private final Map<String, DateFormat> formats = new HashMap<>();

  Dates(ULocale locale) {
    this.locale = locale.setKeywordValue("calendar", "gregorian");
    for (ULocale source : List.of(ULocale.ENGLISH, this.locale)) {
      DateFormatSymbols symbols = new DateFormatSymbols(source);
      for (int month = 1; month <= 12; month++) {
        months.put(Titles.key(symbols.getMonths()[month - 1]), month);
        months.put(Titles.key(symbols.getShortMonths()[month - 1]), month);
      }
    }
  }

  /**
   * A date whose day, or day and month, may be empty. The month is a number or a name, and a lone
   * {@code year} may be a whole date such as {@code 1931-03-27}.
   *
   * @param dayFirst whether English writes 27 March 1931 rather than March 27, 1931
   */
  @Nullable String format(String year, String month, String day, boolean dayFirst) {
    if (month.isEmpty()) {
      String[] iso = StringUtils.split(year, '-');
      if (iso.length == 3 && year.indexOf('-') == 4) {
        return format(iso[0], iso[1], iso[2], dayFirst);
      }
      return day.isEmpty() && StringUtils.isNumeric(year) ? year : null;
    }
    LocalDate date = parse(year, month, day.isEmpty() ? "1" : day);
    if (date == null) {
      return null;
    }
    String skeleton = day.isEmpty() ? DateFormat.YEAR_MONTH : DateFormat.YEAR_MONTH_DAY;
    ULocale style = dayFirst && locale.getLanguage().equals("en") ? ULocale.UK : locale;
    DateFormat format =
        formats.computeIfAbsent(
            skeleton + style, unused -> DateFormat.getInstanceForSkeleton(skeleton, style));
    // ICU reads an early date as Julian, but then it also prints it so: the fields are unchanged.
    GregorianCalendar calendar = new GregorianCalendar(TimeZone.GMT_ZONE, locale);
    calendar.clear();
    calendar.set(date.getYear(), date.getMonthValue() - 1, date.getDayOfMonth());
    boolean skippedByReform = calendar.get(GregorianCalendar.DAY_OF_MONTH) != date.getDayOfMonth();
    return skippedByReform ? null : format.format(calendar);
  }

  /** Whole years between two dates, each given as year, month and day. */
  @Nullable String age(List<String> fields) {
    LocalDate from = parse(fields.get(0), fields.get(1), fields.get(2));
    LocalDate to = parse(fields.get(3), fields.get(4), fields.get(5));
    return from == null || to == null || to.isBefore(from)
        ? null
        : Integer.toString(Period.between(from, to).getYears());
  }

  private @Nullable LocalDate parse(String year, String month, String day) {
    int number = NumberUtils.toInt(year);
    int monthNumber = months.getOrDefault(Titles.key(month), NumberUtils.toInt(month));
    try {
      return number < 1 || number > 9999
          ? null
          : LocalDate.of(number, monthNumber, NumberUtils.toInt(day));
    } catch (DateTimeException noSuchDate) {
      return null;
    }
  }
}
