package dev.factmill.model;

import dev.factmill.base.InputException;
import dev.factmill.engine.Device;
import dev.factmill.engine.Engine;
import dev.factmill.engine.Precision;
import dev.factmill.engine.torch.TorchEngine;

/** The engines that a user can choose. */
public enum EngineName {
  TORCH,
  SAMEDIFF;

  /** The one place where engines are made. Each run on a CPU uses {@code threads} cores. */
  public Engine create(Precision precision, int threads, Device device) {
    return switch (this) {
      case TORCH -> new TorchEngine(precision, threads, device);
      case SAMEDIFF -> throw new InputException("this build has no samediff engine");
    };
  }
}
