package org.slurmtwin.simulator.invariant;

/** How a check says that its invariant is broken. */
public final class Breach extends AssertionError {
  private static final long serialVersionUID = 1;

  private final String kind;

  /** A search takes breaches of one invariant and {@code kind} for one fault; it may be empty. */
  public Breach(String kind, String message) {
    super(message);
    this.kind = kind;
  }

  String kind() {
    return kind;
  }
}
