package org.slurmtwin.conf.setting;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.conf.schema.Key;

/** The settings of a line or a file, by the table's spelling of their keys. */
public final class Fields {
  // A short list, not a map: there is one for each of up to a million lines, and rules mostly ask
  // for keys that are absent. The mask has a bit for each key that was put, chosen by its hash.
  private final List<Setting> own = new ArrayList<>();
  private final @Nullable Fields defaults;
  private long mask;

  public Fields() {
    this.defaults = null;
  }

  /** Inherits a DEFAULT line's own settings, which must not change afterwards. */
  public Fields(Fields defaults) {
    this.defaults = defaults;
  }

  /** Returns the setting that this one replaces. */
  public @Nullable Setting put(Setting setting) {
    String key = setting.key().name();
    int index = indexOf(key);
    if (index >= 0) {
      return own.set(index, setting);
    }
    own.add(setting);
    mask |= 1L << key.hashCode();
    return null;
  }

  public void remove(String key) {
    own.removeIf(setting -> setting.key().name().equals(key));
  }

  /** Files a setting of this line under another key, whose value it replaces. */
  public void rename(String from, Key to) {
    int index = indexOf(from);
    if (index >= 0) {
      Setting setting = own.remove(index);
      put(new Setting(to, setting.value(), setting.pair()));
    }
  }

  /** Returns own and inherited settings as one line's own. */
  public Fields merged() {
    var merged = new Fields();
    if (defaults != null) {
      defaults.own.forEach(merged::put);
    }
    own.forEach(merged::put);
    return merged;
  }

  public Optional<Setting> get(String key) {
    return Optional.ofNullable(find(key));
  }

  public boolean has(String key) {
    return find(key) != null;
  }

  public boolean inherits(String key) {
    return defaults != null && defaults.owns(key);
  }

  /** Whether the key is written on this very line. */
  public boolean owns(String key) {
    return indexOf(key) >= 0;
  }

  public String text(String key, String fallback) {
    Setting setting = find(key);
    return setting == null ? fallback : setting.value();
  }

  public long number(String key, long fallback) {
    Setting setting = find(key);
    return setting == null ? fallback : setting.number();
  }

  /** Whether a list has this item or option, in any letter case. */
  public boolean lists(String key, String item) {
    return Items.of(text(key, "")).stream().anyMatch(has -> Items.name(has).equalsIgnoreCase(item));
  }

  public Collection<Setting> all() {
    return Collections.unmodifiableList(
        defaults == null || defaults.own.isEmpty() ? own : merged().own);
  }

  public List<Setting> own() {
    return own;
  }

  private @Nullable Setting find(String key) {
    int index = indexOf(key);
    return index >= 0 ? own.get(index) : defaults == null ? null : defaults.find(key);
  }

  private int indexOf(String key) {
    if ((mask & (1L << key.hashCode())) != 0) {
      for (int i = 0; i < own.size(); i++) {
        if (own.get(i).key().name().equals(key)) {
          return i;
        }
      }
    }
    return -1;
  }
}
