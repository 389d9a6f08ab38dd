package org.slurmtwin.simulator.fork;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objenesis.ObjenesisStd;
import org.objenesis.instantiator.ObjectInstantiator;

/** How the objects of one class are copied. */
final class Layout {
  enum Kind {
    SHARED,
    /** Made empty, and then given its fields. */
    ORDINARY,
    /** A record or lambda, whose fields only its constructor can set. */
    CONSTRUCTED,
    ARRAY,
    /** Its fields are closed to us: see {@link LibraryCopies}. */
    LIBRARY
  }

  final Kind kind;
  private final Field[] fields;
  private final Field[] references;
  private final @Nullable MethodHandle cloner;
  private final @Nullable ObjectInstantiator<?> instantiator;
  private final @Nullable Constructor<?> constructor;

  Layout(Class<?> type, Predicate<Class<?>> shared) {
    kind = kindOf(type, shared);
    fields = kind == Kind.ORDINARY || kind == Kind.CONSTRUCTED ? fieldsOf(type) : new Field[0];
    cloner =
        kind == Kind.ORDINARY && Cloneable.class.isAssignableFrom(type) ? clonerOf(type) : null;
    references =
        Arrays.stream(fields).filter(field -> !isPlain(field.getType())).toArray(Field[]::new);
    instantiator = kind == Kind.ORDINARY ? new ObjenesisStd(false).getInstantiatorOf(type) : null;
    constructor = kind == Kind.CONSTRUCTED ? constructorOf(type, fields) : null;
  }

  private static Kind kindOf(Class<?> type, Predicate<Class<?>> shared) {
    if (type.isArray()) {
      return Kind.ARRAY;
    }
    if (Enum.class.isAssignableFrom(type) || shared.test(type)) {
      return Kind.SHARED;
    }
    if (!type.getName().startsWith("org.slurmtwin.")) {
      return LibraryCopies.isValue(type) ? Kind.SHARED : Kind.LIBRARY;
    }
    if (type.isRecord()
        && Arrays.stream(type.getRecordComponents()).allMatch(part -> isPlain(part.getType()))) {
      return Kind.SHARED;
    }
    return type.isRecord() || type.isHidden() ? Kind.CONSTRUCTED : Kind.ORDINARY;
  }

  private static boolean isPlain(Class<?> type) {
    return type.isPrimitive() || type.isEnum() || type == String.class;
  }

  /** In the order of their declaration, which for records and lambdas is the constructor's. */
  private static Field[] fieldsOf(Class<?> type) {
    List<Field> found = new ArrayList<>();
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      Arrays.stream(each.getDeclaredFields())
          .filter(field -> !Modifier.isStatic(field.getModifiers()))
          .forEach(found::add);
    }
    Field[] fields = found.toArray(Field[]::new);
    AccessibleObject.setAccessible(fields, true);
    return fields;
  }

  private static Constructor<?> constructorOf(Class<?> type, Field[] fields) {
    try {
      Constructor<?> constructor =
          type.getDeclaredConstructor(
              Arrays.stream(fields).map(Field::getType).toArray(Class<?>[]::new));
      constructor.setAccessible(true);
      return constructor;
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException("cannot copy a " + type.getName(), e);
    }
  }

  private static MethodHandle clonerOf(Class<?> type) {
    try {
      return MethodHandles.privateLookupIn(type, MethodHandles.lookup())
          .findSpecial(Object.class, "clone", MethodType.methodType(Object.class), type)
          .asType(MethodType.genericMethodType(1));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot copy a " + type.getName(), e);
    }
  }

  /** A clone has its numbers at once, which makes a {@link Cloneable} class quicker to copy. */
  Object newUnfilled(Object original) {
    try {
      return cloner == null
          ? requireNonNull(instantiator).newInstance()
          : cloner.invokeExact(original);
    } catch (Throwable e) {
      Throwables.throwIfUnchecked(e);
      throw new IllegalStateException("cannot copy a " + original.getClass().getName(), e);
    }
  }

  void fill(Object original, Object empty, DeepCopy copy) {
    try {
      for (Field field : cloner == null ? fields : references) {
        copyField(field, original, empty, copy);
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException("cannot copy a " + original.getClass().getName(), e);
    }
  }

  /** Most of a fork's time goes here, so nothing is boxed, and no zero or null is written. */
  private static void copyField(Field field, Object from, Object to, DeepCopy copy)
      throws IllegalAccessException {
    Class<?> type = field.getType();
    if (type == long.class) {
      long value = field.getLong(from);
      if (value != 0) {
        field.setLong(to, value);
      }
    } else if (type == int.class) {
      int value = field.getInt(from);
      if (value != 0) {
        field.setInt(to, value);
      }
    } else if (type == boolean.class) {
      if (field.getBoolean(from)) {
        field.setBoolean(to, true);
      }
    } else {
      Object value = field.get(from);
      if (value != null) {
        field.set(to, valueFor(field, value, copy));
      }
    }
  }

  /** Returns the original itself if all that it holds is shared. */
  @SuppressWarnings("ReferenceEquality")
  Object construct(Object original, DeepCopy copy) {
    try {
      @Nullable Object[] parts = new Object[fields.length];
      boolean same = true;
      for (int i = 0; i < parts.length; i++) {
        Object part = fields[i].get(original);
        parts[i] = valueFor(fields[i], part, copy);
        same &= parts[i] == part;
      }
      return same ? original : requireNonNull(constructor).newInstance(parts);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot copy a " + original.getClass().getName(), e);
    }
  }

  private static @Nullable Object valueFor(Field field, @Nullable Object value, DeepCopy copy) {
    return field.getType().isPrimitive() ? value : copy.part(value);
  }
}
