package org.slurmtwin.live.cloud.internal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.JsonWriter;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.Tree;

/** Makes a first autoscale.json, with the keys that azslurm's initconfig writes. */
public final class InitialConfig {
  private final Map<String, Object> top = new LinkedHashMap<>();
  private final Map<String, Map<String, Object>> sections = new LinkedHashMap<>();

  /** Sets {@code key} or {@code section.key}, unless the value is absent. */
  public InitialConfig set(String path, @Nullable Object value) {
    int dot = path.indexOf('.');
    if (value != null && dot < 0) {
      top.put(path, value);
    } else if (value != null) {
      sections
          .computeIfAbsent(path.substring(0, dot), first -> new LinkedHashMap<>())
          .put(path.substring(dot + 1), value);
    }
    return this;
  }

  /** Each resource is a JSON object. */
  public InitialConfig resources(List<String> resources) {
    var findings = new Findings(warning -> {});
    String flag = "--default-resource";
    set(
        "default_resources",
        resources.stream()
            .map(text -> Tree.json(Source.of(flag, text)).expect(Tree.Kind.RECORD, flag, findings))
            .toList());
    findings.throwIfFatal();
    return this;
  }

  public String json() {
    Map<String, Object> all = new LinkedHashMap<>(top);
    all.putAll(sections);
    return JsonWriter.indented(all);
  }
}
