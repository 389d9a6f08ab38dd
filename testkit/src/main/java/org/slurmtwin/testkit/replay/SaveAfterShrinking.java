package org.slurmtwin.testkit.replay;

import com.google.common.base.Throwables;
import java.util.List;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropagationMode;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/**
 * Wraps every jqwik property. While jqwik shrinks, a property fails again and again, and only the
 * failure that it reports in the end is worth a folder.
 */
public final class SaveAfterShrinking implements AroundPropertyHook {
  /** jqwik runs all tries of a property on one thread. */
  private static final ThreadLocal<Boolean> ACTIVE = ThreadLocal.withInitial(() -> false);

  public SaveAfterShrinking() {}

  static boolean isActive() {
    return ACTIVE.get();
  }

  @Override
  public PropagationMode propagateTo() {
    return PropagationMode.ALL_DESCENDANTS;
  }

  @Override
  public PropertyExecutionResult aroundProperty(
      PropertyLifecycleContext context, PropertyExecutor property) {
    PropertyExecutionResult result;
    ACTIVE.set(true);
    try {
      result = property.execute();
    } finally {
      ACTIVE.remove();
    }
    for (Throwable cause : result.throwable().map(Throwables::getCausalChain).orElse(List.of())) {
      if (cause instanceof ReplayableFailure failure) {
        failure.save();
      }
    }
    return result;
  }
}
