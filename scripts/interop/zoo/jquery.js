// Older plugins look for jQuery in a global when they are loaded.
import $ from "jquery";

Object.assign(window, { $, jQuery: $ });
