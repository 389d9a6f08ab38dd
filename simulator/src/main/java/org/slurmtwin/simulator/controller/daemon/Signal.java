package org.slurmtwin.simulator.controller.daemon;

import java.util.Arrays;

/** Lets a part tell those built on it that something happened, without knowing them. */
public final class Signal {
  private Runnable[] subscribers = {};

  public void subscribe(Runnable subscriber) {
    subscribers = Arrays.copyOf(subscribers, subscribers.length + 1);
    subscribers[subscribers.length - 1] = subscriber;
  }

  public void fire() {
    for (Runnable subscriber : subscribers) {
      subscriber.run();
    }
  }
}
