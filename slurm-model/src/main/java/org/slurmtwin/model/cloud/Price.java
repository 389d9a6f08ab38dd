package org.slurmtwin.model.cloud;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.OptionalDouble;

/**
 * What one VM costs an hour. An unknown price is empty, never zero.
 *
 * @param source where and when the price held, such as {@code eastus, 2026-06-18}
 */
public record Price(OptionalDouble regular, OptionalDouble spot, String currency, String source) {
  public static final Price UNKNOWN =
      new Price(OptionalDouble.empty(), OptionalDouble.empty(), "USD", "");

  public Price {
    checkArgument(regular.orElse(0) >= 0 && spot.orElse(0) >= 0, "a price is 0 or more");
  }

  public OptionalDouble hourly(boolean isSpot) {
    return isSpot ? spot : regular;
  }
}
