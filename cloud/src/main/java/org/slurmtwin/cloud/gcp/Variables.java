package org.slurmtwin.cloud.gcp;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.slurmtwin.cloud.product.Fields;
import org.slurmtwin.cloud.product.Fields.Unresolved;
import org.slurmtwin.io.Place;
import org.slurmtwin.io.Tree;

/** A blueprint's {@code vars}, each worked out when it is first needed. */
final class Variables implements Fields.Resolver {
  static final int DEEPEST = 30;

  /** For a whole blueprint, since a few variables can double a value's size with each step. */
  private static final long MOST_STEPS = 1_000_000;

  private final Map<String, Tree> written;
  private final Map<String, Tree> known = new HashMap<>();
  private final Set<String> asked = new HashSet<>();
  private int depth;
  private long steps;

  Variables(Map<String, Tree> written) {
    this.written = written;
  }

  boolean has(String name) {
    asked.add(name);
    return written.containsKey(name);
  }

  /** The names of the settings that a variable could have supplied, and of the variables used. */
  Set<String> asked() {
    return Sets.union(asked, known.keySet());
  }

  /** Returns an expression for a variable, at the place where that is set. */
  Tree reference(String name) {
    return Fields.scalar("$(vars." + name + ")", requireNonNull(written.get(name)).place());
  }

  @Override
  public Tree resolve(Tree value) throws Unresolved {
    if (!value.text().contains("$(")) {
      return value;
    }
    try {
      if (++depth > DEEPEST) {
        throw new Unresolved(
            value.place(),
            "variables refer to each other in a circle, or over 30 deep",
            "write the value out");
      }
      return Expression.evaluate(value, this);
    } finally {
      depth--;
    }
  }

  Tree value(String name, Place usedAt) throws Unresolved {
    Tree value = known.get(name);
    if (value == null) {
      Tree tree = written.get(name);
      if (tree == null || !tree.isPresent()) {
        throw new Unresolved(
            tree == null ? usedAt : tree.place(),
            "the variable " + name + (tree == null ? " is not defined" : " has no value"),
            "set it under vars, or give -P " + name + "=VALUE");
      }
      value = resolve(tree);
      known.put(name, value);
    }
    return value;
  }

  void spend(long count, Place place) {
    steps += count;
    if (steps > MOST_STEPS) {
      throw place.refusal(
          "too-large",
          "the blueprint's expressions take over a million steps",
          "write some values out");
    }
  }
}
