// Arguments: job, file, rows, features, nominal features. Prints the seconds, then the scores.
import java.nio.*;
import java.nio.file.*;
import java.util.*;
import weka.attributeSelection.*;
import weka.core.*;
import weka.filters.Filter;
import weka.filters.unsupervised.attribute.Discretize;

public class Weka {
    public static void main(String[] given) throws Exception {
        Instances data = read(given);
        double least = Double.MAX_VALUE, total = 0;
        double[] scores = null;
        // Longer than the other drivers, so that the JIT compiler has warmed up.
        for (int run = 0; run < 7 && total < 4; run++) {
            long start = System.nanoTime();
            scores = score(given[0], data);
            Utils.sort(scores.clone());
            double seconds = (System.nanoTime() - start) / 1e9;
            least = Math.min(least, seconds);
            total += seconds;
        }
        StringBuilder output = new StringBuilder().append(least);
        for (double score : scores) output.append(' ').append(score);
        System.out.println(output);
    }

    static double[] score(String job, Instances data) throws Exception {
        if (job.equals("IG")) {
            Discretize tenBins = new Discretize();
            tenBins.setInputFormat(data);
            data = Filter.useFilter(data, tenBins);
        }
        ASEvaluation measure =
            job.equals("ReliefF") ? new ReliefFAttributeEval() : new InfoGainAttributeEval();
        measure.buildEvaluator(data);
        double[] scores = new double[data.numAttributes() - 1];
        for (int i = 0; i < scores.length; i++)
            scores[i] = ((AttributeEvaluator) measure).evaluateAttribute(i);
        return scores;
    }

    static Instances read(String[] given) throws Exception {
        int rows = Integer.parseInt(given[2]), features = Integer.parseInt(given[3]);
        DoubleBuffer file = ByteBuffer.wrap(Files.readAllBytes(Path.of(given[1])))
            .order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer();
        double[][] cells = new double[rows][features + 1];
        ArrayList<Attribute> columns = new ArrayList<>();
        for (int column = 0; column <= features; column++) {
            boolean nominal = column < Integer.parseInt(given[4]) || column == features;
            List<String> states = new ArrayList<>();
            for (double[] row : cells) {
                row[column] = file.get();
                while (nominal && states.size() <= row[column]) states.add("v" + states.size());
            }
            columns.add(nominal ? new Attribute("X" + column, states) : new Attribute("X" + column));
        }
        Instances data = new Instances("table", columns, rows);
        for (double[] row : cells) data.add(new DenseInstance(1, row));
        data.setClassIndex(features);
        return data;
    }
}
