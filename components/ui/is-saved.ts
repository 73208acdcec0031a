"use client";

import { createContext } from "react";

/** True inside a saved report. It has no script and no server, so nothing in it can unfold or fetch more. */
export const IsSaved = createContext(false);
