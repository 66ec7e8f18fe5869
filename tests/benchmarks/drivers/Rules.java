import java.util.Random;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.classifiers.Evaluation;
import weka.core.AdditionalMeasureProducer;
import weka.core.Instances;
import weka.core.converters.ConverterUtils.DataSource;

/** For PART and then JRip on an ARFF file: accuracy, number of rules, and seconds for one fit. */
public class Rules {
  public static void main(String[] words) throws Exception {
    Instances data = DataSource.read(words[0]);
    data.setClassIndex(data.numAttributes() - 1);
    for (String name : new String[] {"PART", "JRip"}) {
      Classifier rules = AbstractClassifier.forName("weka.classifiers.rules." + name, null);
      double accuracy = 0, seconds = Double.MAX_VALUE;
      for (int seed = 0; seed < 3; seed++) {
        Evaluation folds = new Evaluation(data);
        folds.crossValidateModel(rules, data, 5, new Random(seed));
        accuracy += folds.pctCorrect() / 300;
      }
      for (int repeat = 0; repeat < 7; repeat++) {
        long began = System.nanoTime();
        rules.buildClassifier(data);
        seconds = Math.min(seconds, (System.nanoTime() - began) / 1e9);
      }
      double count = ((AdditionalMeasureProducer) rules).getMeasure("measureNumRules");
      System.out.println(accuracy + " " + count + " " + seconds);
    }
  }
}
