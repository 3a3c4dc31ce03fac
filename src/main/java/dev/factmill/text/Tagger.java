package dev.factmill.text;

import opennlp.tools.ml.model.MaxentModel;
import opennlp.tools.postag.POSContextGenerator;
import opennlp.tools.postag.POSModel;

/** Universal part-of-speech tags from an OpenNLP model, with a beam of one. Not thread-safe. */
final class Tagger {
  private final MaxentModel weights;
  private final POSContextGenerator features;

  Tagger(POSModel model) {
    weights = model.getArtifact("pos.model");
    features = model.getFactory().getPOSContextGenerator(0);
  }

  String[] tag(String[] words) {
    String[] tags = new String[words.length];
    for (int i = 0; i < words.length; i++) {
      tags[i] = weights.getBestOutcome(weights.eval(features.getContext(i, words, tags, null)));
    }
    return tags;
  }
}
