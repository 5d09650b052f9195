package io.corewarden.server.demo;

import java.io.PrintWriter;

/**
 * Who watches, and how.
 *
 * @param data takes each decision and outcome as JSON
 * @param link opens the console, logged in
 * @param once whether they leave when all has been shown
 */
record Audience(PrintWriter data, String link, boolean once) {}
