package org.slurmtwin.model.cloud;

import static com.google.common.base.Preconditions.checkArgument;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * How much of a VM's advertised memory is declared as {@code RealMemory}. A node that reports less
 * than was declared is drained, so some is held back for the operating system.
 *
 * <p>A percentage or a stated amount never gives more than the VM's memory, nor less than 1 GiB (or
 * three quarters of a VM too small for that).
 */
public sealed interface MemoryDampening {
  /** Returns the default: 5% or 1 GiB, whichever is more. */
  static MemoryDampening standard() {
    return new Percent(5);
  }

  /** Holds back a percentage or 1 GiB, whichever is more. */
  record Percent(double percent) implements MemoryDampening {
    public Percent {
      checkArgument(percent >= 0 && percent <= 100, "%s is not a percentage", percent);
    }
  }

  /** Declares a stated amount. */
  record Declared(double memoryMb) implements MemoryDampening {
    public Declared {
      checkArgument(Double.isFinite(memoryMb), "%s is not an amount of memory", memoryMb);
    }
  }

  /** What a cloud's product declares by its own rule, with that sum in words. No bounds apply. */
  record Computed(long memoryMb, String sum) implements MemoryDampening {
    @Override
    public long realMemoryMb(double vmMemoryMb) {
      return memoryMb;
    }

    @Override
    public String explain(double vmMemoryMb) {
      return sum;
    }
  }

  /** Chooses the percentage, else the stated amount, else the default. */
  static MemoryDampening of(OptionalDouble percent, OptionalDouble statedMb) {
    if (percent.isPresent()) {
      return new Percent(percent.getAsDouble());
    }
    return statedMb.isPresent() ? new Declared(statedMb.getAsDouble()) : standard();
  }

  /** Returns the smallest whole percentage that declares no more than a machine reports, if any. */
  static OptionalInt smallestSafePercent(double vmMemoryMb, long reportedMb) {
    return IntStream.rangeClosed(0, 100)
        .filter(percent -> new Percent(percent).realMemoryMb(vmMemoryMb) <= reportedMb)
        .findFirst();
  }

  default long realMemoryMb(double vmMemoryMb) {
    checkArgument(vmMemoryMb >= 1, "a VM needs memory");
    double floor = Math.max(1, Math.min(1024, vmMemoryMb * 0.75));
    return (long) Math.min(vmMemoryMb, Math.max(floor, wanted(vmMemoryMb)));
  }

  /** Returns the sum behind {@link #realMemoryMb}, such as {@code 4096 MiB less 1024 MiB (...)}. */
  default String explain(double vmMemoryMb) {
    double wanted = wanted(vmMemoryMb);
    String sum = plain(wanted) + " MiB of " + plain(vmMemoryMb) + " MiB";
    if (this instanceof Percent share) {
      sum =
          "%s MiB less %s MiB (the greater of %s%% and 1 GiB)"
              .formatted(plain(vmMemoryMb), plain(vmMemoryMb - wanted), plain(share.percent()));
    }
    long real = realMemoryMb(vmMemoryMb);
    if (real == (long) wanted) {
      return sum;
    }
    return sum + (real > wanted ? ", raised to the least allowed" : ", cut to what the VM has");
  }

  private double wanted(double vmMemoryMb) {
    return this instanceof Percent share
        ? vmMemoryMb - Math.max(1024, vmMemoryMb * share.percent() / 100)
        : ((Declared) this).memoryMb();
  }

  private static String plain(double number) {
    BigDecimal rounded = BigDecimal.valueOf(number).setScale(2, RoundingMode.HALF_UP);
    return rounded.stripTrailingZeros().toPlainString();
  }
}
