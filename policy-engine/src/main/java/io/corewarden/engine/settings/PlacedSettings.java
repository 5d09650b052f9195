package io.corewarden.engine.settings;

import io.corewarden.api.InvalidSettingException;
import io.corewarden.api.Settings;

/** Settings that can point into a value, for a value that is a language of its own. */
public interface PlacedSettings extends Settings {

    /** Like {@link #invalid}, but placed at the line and column where {@code text(key).charAt(offset)} is written. */
    InvalidSettingException invalidAt(String key, int offset, String problem);
}
