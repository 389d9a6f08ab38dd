package org.slurmtwin.simulator.fork;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One copy of a graph of objects, with its cycles, its lambdas and its collections. What cannot
 * change is shared with the original.
 *
 * <p>It goes in three rounds, since some objects can be made only from their parts. An ordinary
 * object is first made empty, so a record or lambda that holds it can be built at once. Its fields
 * are set next. Sets, maps and heaps are filled last, when their keys can be hashed and compared.
 */
public final class DeepCopy {
  private final Layouts layouts;
  private final IdentityHashMap<Object, Object> copies = new IdentityHashMap<>(1 << 14);
  private final Deque<Object> unfilled = new ArrayDeque<>();
  private final List<Runnable> lastRound = new ArrayList<>();

  public DeepCopy(Layouts layouts) {
    this.layouts = layouts;
  }

  /** Wherever the graph holds the one, the copy holds the other. */
  public void replace(Object original, Object replacement) {
    copies.put(original, replacement);
  }

  /**
   * Returns the copy of all that the root reaches.
   *
   * @throws IllegalStateException if that includes an object of a kind that cannot be copied
   */
  public <T> T of(T root) {
    T copy = requireNonNull(part(root));
    while (!unfilled.isEmpty()) {
      Object original = unfilled.pop();
      layouts.of(original).fill(original, unfilled.pop(), this);
    }
    lastRound.forEach(Runnable::run);
    return copy;
  }

  /** Returns the copy of one object, which may still be empty. */
  @SuppressWarnings("unchecked") // a copy has every type that its original is used as
  <T> @Nullable T part(@Nullable T original) {
    if (original == null) {
      return null;
    }
    Layout layout = layouts.of(original);
    if (layout.kind == Layout.Kind.SHARED) {
      return original;
    }
    Object known = copies.get(original);
    return (T) (known != null ? known : make(original, layout));
  }

  private Object make(Object original, Layout layout) {
    return switch (layout.kind) {
      case SHARED -> original;
      case ORDINARY -> {
        Object empty = register(original, layout.newUnfilled(original));
        unfilled.push(empty);
        unfilled.push(original);
        yield empty;
      }
      case CONSTRUCTED -> register(original, layout.construct(original, this));
      case ARRAY -> copyArray(original);
      case LIBRARY -> register(original, LibraryCopies.copy(original, this));
    };
  }

  private Object copyArray(Object original) {
    if (original instanceof Object[] elements) {
      Object[] copy = register(original, elements.clone());
      for (int i = 0; i < copy.length; i++) {
        copy[i] = part(elements[i]);
      }
      return copy;
    }
    int length = Array.getLength(original);
    Object copy = Array.newInstance(original.getClass().getComponentType(), length);
    System.arraycopy(original, 0, copy, 0, length);
    return register(original, copy);
  }

  /** Returns the one copy: a cycle may have led to another while this one's parts were made. */
  @SuppressWarnings("unchecked")
  <T> T register(Object original, T copy) {
    Object earlier = copies.putIfAbsent(original, copy);
    return earlier != null ? (T) earlier : copy;
  }

  /** Runs the step once every object has its fields. */
  void last(Runnable step) {
    lastRound.add(step);
  }
}
