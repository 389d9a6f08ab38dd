package org.slurmtwin.conf.setting;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.slurmtwin.conf.schema.Key;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.internal.Behavior;

/**
 * The keys of a file that stand on lines of their own.
 *
 * @param repeats every value that was read of each key, in order
 */
public record Globals(Fields fields, Map<String, List<Setting>> repeats, SlurmVersion version) {
  /** Whether every line of a key counts, not only the last. */
  public static boolean addsUp(Key key, SlurmVersion version) {
    return key.type() == Key.Type.REPEATED
        && (key.name().equals("SlurmctldHost") || version.has(Behavior.PROLOGS_ADD_UP));
  }

  /** Returns the values that count: all of a key that adds up, and the last of any other. */
  public List<Setting> each(String key) {
    Optional<Setting> last = fields.get(key);
    return last.isPresent() && addsUp(last.get().key(), version)
        ? repeats.getOrDefault(key, List.of())
        : last.stream().toList();
  }

  /** Returns a value of slurm.conf, or else its default as scontrol prints it. */
  public String effective(String key) {
    return fields
        .get(key)
        .map(Setting::value)
        .orElseGet(() -> Section.GLOBAL.key(key).printedDefault(version).orElse(""));
  }

  /** Returns a number of slurm.conf, or else its default. */
  public long number(String key) {
    String value = effective(key);
    return value.equals("INFINITE") ? Settings.INFINITE : Numbers.leading(value);
  }

  public boolean isLinear() {
    return effective("SelectType").equals("select/linear");
  }

  public boolean hasDatabase() {
    return effective("AccountingStorageType").equals("accounting_storage/slurmdbd");
  }

  public String selectTypeParameters() {
    return fields.text("SelectTypeParameters", isLinear() ? "" : "CR_CORE_MEMORY");
  }

  /** Returns {@code name} or {@code name(address)} of each controller, the primary first. */
  public List<Setting> controllers() {
    if (fields.has("SlurmctldHost")) {
      return each("SlurmctldHost");
    }
    List<Setting> legacy = new ArrayList<>();
    oldStyle("ControlMachine", "ControlAddr").ifPresent(legacy::add);
    if (!legacy.isEmpty()) {
      oldStyle("BackupController", "BackupAddr").ifPresent(legacy::add);
    }
    return legacy;
  }

  private Optional<Setting> oldStyle(String hostKey, String addressKey) {
    String address =
        fields
            .get(addressKey)
            .filter(given -> !given.value().equals(fields.text(hostKey, "")))
            .map(given -> "(" + given.value() + ")")
            .orElse("");
    return fields
        .get(hostKey)
        .map(host -> new Setting(host.key(), host.value() + address, host.pair()));
  }

  public static String hostOf(Setting controller) {
    return controller.value().split("\\(", 2)[0];
  }

  /** Returns the kinds of resource that accounting tracks, in the order that scontrol prints. */
  public List<String> trackedResources() {
    List<String> builtIn = builtInResources();
    Set<String> added = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    added.addAll(Items.of(fields.text("AccountingStorageTRES", "")));
    builtIn.forEach(added::remove);
    if (version.has(Behavior.GPU_USE_IS_TRACKED) && added.contains("gres/gpu")) {
      added.addAll(List.of("gres/gpumem", "gres/gpuutil"));
    }
    return Stream.concat(builtIn.stream(), added.stream()).toList();
  }

  public List<String> builtInResources() {
    return Items.of(Section.GLOBAL.key("AccountingStorageTRES").printedDefault(version).orElse(""));
  }

  /** Returns the settings of the model, which hold no password. */
  public Settings settings() {
    Map<String, String> values = new HashMap<>();
    for (Setting setting : fields.all()) {
      if (setting.key().type() != Key.Type.SECRET) {
        String name = setting.key().name();
        values.put(name, each(name).stream().map(Setting::value).collect(joining(",")));
      }
    }
    values.put("SelectType", effective("SelectType"));
    values.put("SelectTypeParameters", selectTypeParameters());
    values.put("PriorityType", effective("PriorityType"));
    return Settings.of(values);
  }
}
