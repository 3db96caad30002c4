import type { DragEvent } from 'react';

const DRAGGED = 'application/x-touchline-item';

/** The props of a rundown item that can be dragged. */
export const dragSource = (itemId: number) => ({
  onDragStart: ({ dataTransfer }: DragEvent) => dataTransfer.setData(DRAGGED, String(itemId)),
});

/** The props of a place where one can be dropped. */
export const dropTarget = (onDrop: (itemId: number) => void) => ({
  onDragOver: (event: DragEvent) => event.dataTransfer.types.includes(DRAGGED) && event.preventDefault(),
  onDrop: ({ dataTransfer }: DragEvent) => onDrop(Number(dataTransfer.getData(DRAGGED))),
});
