package org.slurmtwin.cloud.autoscaler;

/**
 * A pause that doubles with each failure of a subject. Failures are forgotten after a quiet hour.
 */
record BackOff(String topic, long first, long longest) {
  private static final long MEMORY = 3600;

  /** Begins a pause, unless one is running. */
  void strike(PolicyState notes, String subject, long now) {
    if (isPaused(notes, subject, now)) {
      return;
    }
    for (String other : notes.subjects(topic)) {
      if (until(notes, other) + MEMORY < now) {
        forget(notes, other);
      }
    }
    long pause = Math.min(longest, Math.max(first, 2 * notes.get(lengths(), subject, 0)));
    notes.put(lengths(), subject, pause);
    notes.put(topic, subject, now + pause);
  }

  boolean isPaused(PolicyState notes, String subject, long now) {
    return until(notes, subject) > now;
  }

  long until(PolicyState notes, String subject) {
    return notes.get(topic, subject, Long.MIN_VALUE);
  }

  void forget(PolicyState notes, String subject) {
    notes.remove(topic, subject);
    notes.remove(lengths(), subject);
  }

  void forgetAll(PolicyState notes) {
    notes.subjects(topic).forEach(subject -> forget(notes, subject));
  }

  private String lengths() {
    return topic + "-length";
  }
}
