package dev.factmill.verify;

import dev.factmill.claims.Answers;
import dev.factmill.model.Input;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.collections4.map.LRUMap;

/** Puts pairs to a tier, but not those that an earlier run or this executor has an answer to. */
final class Asker implements Serializable {
  /** Some 15 MB of heap. */
  private static final int REMEMBERED = 100_000;

  private final Map<String, float[]> recent =
      Collections.synchronizedMap(new LRUMap<>(REMEMBERED, 16));

  /** Each round asks for all the hearings at once, so that batches are full. */
  void ask(Tier tier, List<Hearing> hearings, Answers known) throws IOException {
    hearings.forEach(hearing -> hearing.openBefore(tier));
    List<Hearing> open = hearings;
    while (!open.isEmpty()) {
      List<Hearing> askers = new ArrayList<>();
      List<Input> questions = new ArrayList<>();
      for (Hearing hearing : open) {
        for (Input question : hearing.questions()) {
          askers.add(hearing);
          questions.add(question);
        }
      }
      Iterator<Hearing> asker = askers.iterator();
      answers(tier, questions, known).forEach(a -> asker.next().hear(a.getKey(), a.getValue()));
      open = askers.stream().distinct().toList();
    }
  }

  /** The key and logits of each pair. */
  List<Map.Entry<String, float[]>> answers(Tier tier, List<Input> pairs, Answers known)
      throws IOException {
    List<String> keys = pairs.stream().map(tier::key).toList();
    Map<String, float[]> logits = new HashMap<>();
    Map<String, Input> unknown = new LinkedHashMap<>();
    for (int i = 0; i < pairs.size(); i++) {
      String key = keys.get(i);
      float[] answer = known.byInput().getOrDefault(key, recent.get(key));
      if (answer == null) {
        unknown.put(key, pairs.get(i));
      } else {
        logits.put(key, answer);
      }
    }
    if (!unknown.isEmpty()) {
      Iterator<float[]> fresh = tier.logits(List.copyOf(unknown.values())).iterator();
      unknown.keySet().forEach(key -> logits.put(key, fresh.next()));
      recent.putAll(logits);
    }
    return keys.stream()
        .map(key -> Map.entry(key, Objects.requireNonNull(logits.get(key))))
        .toList();
  }
}
