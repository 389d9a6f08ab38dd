package org.slurmtwin.study;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.slurmtwin.model.Internal;
import org.slurmtwin.study.internal.Words;

/** Every combination of some axes' values. The last axis changes fastest. */
@Internal
public record Space(List<Axis> axes) {
  public Space {
    axes = List.copyOf(axes);
  }

  /** A double, as an absurd grid overflows a long. */
  public double size() {
    return axes.stream().mapToDouble(axis -> axis.values().size()).reduce(1, (a, b) -> a * b);
  }

  /** Returns the index of each axis's value. */
  public List<Integer> point(long index) {
    Integer[] point = new Integer[axes.size()];
    long left = index;
    for (int i = point.length - 1; i >= 0; i--) {
      point[i] = (int) (left % length(i));
      left /= length(i);
    }
    return List.of(point);
  }

  public int length(int axis) {
    return axes.get(axis).values().size();
  }

  public Map<String, String> settings(List<Integer> point) {
    Map<String, String> settings = new LinkedHashMap<>();
    for (int i = 0; i < axes.size(); i++) {
      settings.put(axes.get(i).name(), axes.get(i).values().get(point.get(i)));
    }
    return settings;
  }

  /** Returns text such as {@code 4 x 10}. */
  public String shape() {
    return axes.stream()
        .map(axis -> Words.number(axis.values().size()))
        .collect(Collectors.joining(" x "));
  }
}
