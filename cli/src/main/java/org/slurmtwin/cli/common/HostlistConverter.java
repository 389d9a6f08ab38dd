package org.slurmtwin.cli.common;

import org.slurmtwin.model.Hostlist;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an option's list of nodes. */
public final class HostlistConverter implements ITypeConverter<Hostlist> {
  @Override
  public Hostlist convert(String text) {
    try {
      return Hostlist.parse(text);
    } catch (IllegalArgumentException e) {
      throw new TypeConversionException(e.getMessage());
    }
  }
}
