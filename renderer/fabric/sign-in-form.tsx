import { useMutation, useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import type { SignIn } from "../../shared/api/fabric.ts";
import { backend } from "../backend/connection.ts";
import { ask, queryClient } from "../backend/queries.ts";
import { Button } from "../ui/button.tsx";
import { ChoiceField, TextField, type Choice } from "../ui/fields.tsx";
import { workspaceChanged } from "../workspace/workspace-store.ts";

const METHODS: readonly Choice<SignIn["method"]>[] = [
  { value: "azure-cli", label: "Azure CLI", detail: "The account from az login" },
  { value: "browser", label: "Browser", detail: "A sign-in page opens when one is needed" },
  {
    value: "service-principal",
    label: "Service principal",
    detail: "From AZURE_TENANT_ID, AZURE_CLIENT_ID and AZURE_CLIENT_SECRET",
  },
];

export function SignInForm(): ReactNode {
  const saved = useQuery(ask("describeSignIn")).data;
  const [edited, setEdited] = useState<SignIn | null>(null);
  const saving = useMutation({
    mutationFn: (signIn: SignIn) => backend().setSignIn(signIn),
    onSuccess: () => {
      workspaceChanged();
      return queryClient.invalidateQueries({ queryKey: ["describeSignIn"] }).then(() => setEdited(null));
    },
  });
  const signIn = edited ?? saved;
  if (!signIn) return null;
  return (
    <section className="card stack" aria-label="Sign-in">
      <ChoiceField
        label="Sign in with"
        look="radios"
        choices={METHODS}
        value={signIn.method}
        onChange={(method) => setEdited({ ...signIn, method })}
      />
      <TextField
        label="Tenant"
        hint="Only if you are a guest in the workspace's tenant: its ID or its domain."
        value={signIn.tenantId ?? ""}
        onChange={(tenantId) => setEdited({ ...signIn, tenantId: tenantId.trim() || null })}
        error={saving.error?.message}
      />
      {edited && (
        <div className="row">
          <Button variant="primary" onPress={() => saving.mutate(edited)}>
            Save the sign-in
          </Button>
        </div>
      )}
    </section>
  );
}
