interface Command {
  menu: 'File' | 'Edit' | 'Go' | 'Decide' | 'View' | 'Help';
  label: string;
  /** In Electron's accelerator notation. */
  key: string;
}

/** Everything that a curator can do by key. The menus and the help list are made from it. */
export const COMMANDS = {
  start: { menu: 'File', label: 'New run or recent project', key: 'CmdOrCtrl+N' },
  open: { menu: 'File', label: 'Open project…', key: 'CmdOrCtrl+O' },
  exportGaf: { menu: 'File', label: 'Export GAF…', key: 'CmdOrCtrl+E' },
  exportDecisions: { menu: 'File', label: 'Export decisions…', key: 'CmdOrCtrl+Shift+E' },
  mergeDecisions: { menu: 'File', label: "Merge a colleague's decisions…", key: 'CmdOrCtrl+Shift+M' },
  loadKnown: { menu: 'File', label: 'Load known annotations…', key: 'CmdOrCtrl+K' },
  undo: { menu: 'Edit', label: 'Undo', key: 'CmdOrCtrl+Z' },
  redo: { menu: 'Edit', label: 'Redo', key: 'CmdOrCtrl+Shift+Z' },
  switchMethod: { menu: 'Edit', label: 'Change the reconciliation method…', key: 'CmdOrCtrl+R' },
  search: { menu: 'Edit', label: 'Search', key: '/' },
  pasteIds: { menu: 'Edit', label: 'Filter by a list of ids…', key: 'L' },
  saveFilter: { menu: 'Edit', label: 'Save this filter…', key: 'S' },
  clearFilter: { menu: 'Edit', label: 'Clear the filter', key: 'X' },
  refresh: { menu: 'Edit', label: 'Apply the filter again', key: 'Q' },
  overview: { menu: 'Go', label: 'Overview', key: 'CmdOrCtrl+1' },
  review: { menu: 'Go', label: 'Review', key: 'CmdOrCtrl+2' },
  log: { menu: 'Go', label: 'Log', key: 'CmdOrCtrl+3' },
  export: { menu: 'Go', label: 'Export', key: 'CmdOrCtrl+4' },
  evaluate: { menu: 'Go', label: 'Evaluate', key: 'CmdOrCtrl+5' },
  byProtein: { menu: 'Go', label: 'Review by protein', key: '1' },
  byTerm: { menu: 'Go', label: 'Review by term', key: '2' },
  byConfidence: { menu: 'Go', label: 'Review by confidence', key: '3' },
  nextItem: { menu: 'Go', label: 'Next suggestion', key: 'J' },
  previousItem: { menu: 'Go', label: 'Previous suggestion', key: 'K' },
  nextRow: { menu: 'Go', label: 'Next in the queue', key: 'N' },
  previousRow: { menu: 'Go', label: 'Previous in the queue', key: 'P' },
  nextNode: { menu: 'Go', label: 'Next term in the graph', key: ']' },
  previousNode: { menu: 'Go', label: 'Previous term in the graph', key: '[' },
  accept: { menu: 'Decide', label: 'Accept', key: 'A' },
  acceptProtein: { menu: 'Decide', label: "Accept the rest of this protein's GAF terms", key: 'Shift+A' },
  acceptChecked: { menu: 'Decide', label: 'Check the alignment, then accept as ISS…', key: 'I' },
  reject: { menu: 'Decide', label: 'Reject', key: 'R' },
  defer: { menu: 'Decide', label: 'Defer', key: 'D' },
  comment: { menu: 'Decide', label: 'Comment…', key: 'C' },
  replaceByParent: { menu: 'Decide', label: 'Replace by a parent…', key: 'U' },
  addTerm: { menu: 'Decide', label: 'Add a term…', key: 'T' },
  reconcileAgain: { menu: 'Decide', label: 'Reconcile again, holding decisions', key: 'H' },
  bulkFilter: { menu: 'Decide', label: 'Decide all that the filter shows…', key: 'B' },
  bulkTerm: { menu: 'Decide', label: 'Decide this term in every protein…', key: 'Shift+T' },
  bulkFamily: { menu: 'Decide', label: "Decide this term in the protein's family…", key: 'F' },
  graphView: { menu: 'View', label: 'Graphs side by side or overlaid', key: 'V' },
  graphScope: { menu: 'View', label: 'More or fewer terms in the graph', key: 'G' },
  compareMethod: { menu: 'View', label: 'Compare with another method…', key: 'M' },
  ancestors: { menu: 'View', label: 'Unfold or fold ancestors', key: 'O' },
  saveSvg: { menu: 'View', label: 'Save the graph as SVG…', key: 'CmdOrCtrl+G' },
  savePng: { menu: 'View', label: 'Save the graph as PNG…', key: 'CmdOrCtrl+Shift+G' },
  help: { menu: 'Help', label: 'Keys', key: 'F1' },
} as const satisfies Record<string, Command>;

export type CommandId = keyof typeof COMMANDS;
