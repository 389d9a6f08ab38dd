package org.slurmtwin.simulator.fork;

import java.util.function.Predicate;

/** Works out once for each class how its objects are copied. Any thread may ask. */
public final class Layouts {
  private final ClassValue<Layout> byClass;

  /** Objects of the {@code shared} classes never change, and nor does anything that they hold. */
  public Layouts(Predicate<Class<?>> shared) {
    byClass =
        new ClassValue<>() {
          @Override
          protected Layout computeValue(Class<?> type) {
            return new Layout(type, shared);
          }
        };
  }

  Layout of(Object object) {
    return byClass.get(object.getClass());
  }
}
