// If a module is not loaded within two seconds, as on a slow machine, anywidget still draws the
// widget but drops every later message from Python. This hands them to ipywidgets directly.

/** The parts of an ipywidgets model that are needed. Other hosts have none of them. */
interface HostModel {
  comm?: { on_msg(handler: (message: unknown) => void): void };
  _handle_comm_msg?(message: unknown): Promise<void>;
}

/** Resolves to whether the model had stopped receiving messages. */
export async function restoreMessages(model: HostModel | undefined): Promise<boolean> {
  try {
    await model?._handle_comm_msg?.({ content: { data: { method: "none" } } });
    return false;
  } catch {
    const base: HostModel = Object.getPrototypeOf(Object.getPrototypeOf(model));
    model?.comm?.on_msg((message) => base._handle_comm_msg?.call(model, message));
    return true;
  }
}
