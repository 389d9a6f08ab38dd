package org.slurmtwin.simulator.controller.power;

/** ResumeRate or SuspendRate: a token a node, coming at fixed multiples of the host's uptime. */
public final class RateLimit {
  private final long millisEach;
  private final long capacity;
  private long tokens;
  private long counted;

  /** A rate of 0 is unlimited. */
  public RateLimit(long perMinute, long scanInterval, long now) {
    millisEach = perMinute == 0 ? 0 : Math.max(1, 60_000 / perMinute);
    capacity = Math.max(1, Math.min(perMinute, 65_535) * scanInterval / 60);
    tokens = capacity;
    counted = perMinute == 0 ? 0 : now * 1000 / millisEach;
  }

  boolean take(long now) {
    boolean has = hasToken(now);
    tokens -= has && millisEach > 0 ? 1 : 0;
    return has;
  }

  public boolean hasToken(long now) {
    if (millisEach == 0) {
      return true;
    }
    long made = now * 1000 / millisEach;
    tokens = Math.min(capacity, tokens + made - counted);
    counted = made;
    return tokens > 0;
  }
}
