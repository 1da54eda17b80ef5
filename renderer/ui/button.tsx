import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Button as AriaButton, Tooltip, TooltipTrigger, type ButtonProps } from "react-aria-components";
import "./button.css";

type BaseProps = Omit<ButtonProps, "children" | "className">;

interface Props extends BaseProps {
  readonly variant?: "primary" | "plain" | "quiet";
  readonly icon?: LucideIcon;
  readonly children: ReactNode;
}

export function Button({ variant = "plain", icon: Icon, children, ...props }: Props): ReactNode {
  return (
    <AriaButton className={`button ${variant}`} {...props}>
      {Icon && <Icon />}
      {children}
    </AriaButton>
  );
}

interface IconButtonProps extends BaseProps {
  readonly icon: LucideIcon;
  /** Its name for a screen reader, and its tooltip. */
  readonly label: string;
}

export function IconButton({ icon: Icon, label, ...props }: IconButtonProps): ReactNode {
  return (
    <TooltipTrigger delay={500}>
      <AriaButton className="button quiet icon-only" aria-label={label} {...props}>
        <Icon />
      </AriaButton>
      <Tooltip className="tooltip" offset={6}>
        {label}
      </Tooltip>
    </TooltipTrigger>
  );
}
