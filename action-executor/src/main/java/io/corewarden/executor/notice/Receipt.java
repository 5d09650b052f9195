package io.corewarden.executor.notice;

/**
 * Whether somebody was reached.
 *
 * @param detail sentences that say how, or else the cause and the cure
 */
public record Receipt(boolean reached, String detail) {}
