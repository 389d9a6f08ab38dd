package org.slurmtwin.study.vary;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import java.util.Map;
import java.util.function.Supplier;
import org.slurmtwin.model.InputException;
import org.slurmtwin.study.internal.Refusals;

/**
 * One setting of a what-if. The name {@code partition.gpu.MaxTime} has the head {@code partition}
 * and the rest {@code gpu.MaxTime}, which in turn is a subject and a key.
 */
record Parameter(String name, String head, String rest, String value) {
  static Parameter of(Map.Entry<String, String> setting) {
    String[] parts = setting.getKey().split("\\.", 2);
    return new Parameter(
        setting.getKey(),
        Ascii.toLowerCase(parts[0]),
        parts.length > 1 ? parts[1] : "",
        setting.getValue());
  }

  String subject() {
    int dot = rest.lastIndexOf('.');
    checkArgument(dot > 0, "this names no key; write it as %s.NAME.KEY", head);
    return rest.substring(0, dot);
  }

  String key() {
    return rest.substring(rest.lastIndexOf('.') + 1);
  }

  String typed() {
    return name + "=" + value;
  }

  /** Words a fault as the parameter's. A message has its fix after a semicolon. */
  <T> T get(Supplier<T> action) {
    try {
      return action.get();
    } catch (IllegalArgumentException e) {
      throw refusal("bad-setting", e);
    }
  }

  void run(String rule, Runnable action) {
    try {
      action.run();
    } catch (IllegalArgumentException e) {
      throw refusal(rule, e);
    }
  }

  private InputException refusal(String rule, IllegalArgumentException cause) {
    String[] parts = String.valueOf(cause.getMessage()).split("; ", 2);
    return Refusals.of(rule, typed(), parts[0], parts.length > 1 ? parts[1] : "correct it");
  }
}
