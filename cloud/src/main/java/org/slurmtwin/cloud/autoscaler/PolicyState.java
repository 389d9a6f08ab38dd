package org.slurmtwin.cloud.autoscaler;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.slurmtwin.model.Internal;

/** An autoscaler's notes, keyed by a topic and a subject. They are copied only if they change. */
@Internal
public final class PolicyState {
  private SortedMap<String, Long> notes;
  private boolean copied;

  PolicyState(SortedMap<String, Long> notes) {
    this.notes = notes;
  }

  SortedMap<String, Long> all() {
    return notes;
  }

  public boolean has(String topic, String subject) {
    return !notes.isEmpty() && notes.containsKey(key(topic, subject));
  }

  public long get(String topic, String subject, long fallback) {
    return notes.isEmpty() ? fallback : notes.getOrDefault(key(topic, subject), fallback);
  }

  public void put(String topic, String subject, long value) {
    writable().put(key(topic, subject), value);
  }

  public void remove(String topic, String subject) {
    if (has(topic, subject)) {
      writable().remove(key(topic, subject));
    }
  }

  public List<String> subjects(String topic) {
    if (notes.isEmpty()) {
      return List.of();
    }
    List<String> subjects = new ArrayList<>();
    for (String key : notes.subMap(topic + ' ', topic + '!').keySet()) {
      subjects.add(key.substring(topic.length() + 1));
    }
    return subjects;
  }

  private static String key(String topic, String subject) {
    return topic + ' ' + subject;
  }

  private SortedMap<String, Long> writable() {
    if (!copied) {
      notes = new TreeMap<>(notes);
      copied = true;
    }
    return notes;
  }
}
